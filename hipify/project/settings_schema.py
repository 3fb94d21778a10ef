"""Check the values of a settings file, a map file, an option or a program against their declarations."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

import msgspec

from hipify.diagnostics import HipifyError, nearest
from hipify.registry import rule_names
from hipify.settings import DECLARED, Setting, Settings, follows_the_build
from hipify.tables.diagnostics import catalogue

FORMAT_VERSION = 1
MAP_KEYS = ("names", "headers")

# The settings whose values name things that are only known once the tables or the rules are loaded.
_KNOWN_NAMES: Mapping[str, tuple[str, Callable[[], Collection[str]]]] = {
    "ignore": ("diagnostic code", catalogue),
    "skip_rules": ("rule", rule_names),
}


def checked_value(setting: Setting, value: Any) -> Any:
    """The value as `Settings` holds it. Raises ValueError, saying what was expected."""
    value = setting.form.normalize(value)
    try:
        value = msgspec.convert(value, setting.type)
    except msgspec.ValidationError as error:
        entry = ""
        for index in map(int, re.findall(r"\[(\d+)\]", str(error).partition(" - at `$")[2])):
            entry = f"{value[0]}: " if setting.name in MAP_KEYS and isinstance(value[0], str) else ""
            value = value[index]
        advice = f"; {nearest(value, setting.choices)}" if setting.choices else ""
        raise ValueError(f"{entry}expected {setting.form.expected}, not {value!r}{advice}") from error
    if setting.name in _KNOWN_NAMES:
        what, known = _KNOWN_NAMES[setting.name]
        for name in value:
            if name not in known():
                raise ValueError(f"{name!r} is not a {what}; {nearest(name, known())}")
    return value


def checked(table: Mapping[str, Any], origin: str, names: Collection[str] = DECLARED) -> dict[str, Any]:
    """The table's values by the names of `Settings`' fields. Keys may have dashes or underscores."""
    if (version := table.get("version", FORMAT_VERSION)) not in (FORMAT_VERSION, str(FORMAT_VERSION)):
        raise HipifyError(f"{origin}: version: this hipify reads version {FORMAT_VERSION}, not {version!r}")
    values = {}
    for key, value in table.items():
        name = key.replace("-", "_")
        if name == "version":
            continue
        if name not in names:
            raise HipifyError(f"{origin}: unknown key {key!r}; {_advice(key, value, names)}")
        if name in values:
            raise HipifyError(f"{origin}: {DECLARED[name].key} is set twice")
        try:
            values[name] = checked_value(DECLARED[name], value)
        except ValueError as error:
            raise HipifyError(f"{origin}: {key}: {error}") from error
    return values


def normalized(settings: Settings) -> Settings:
    """Settings that a program made, checked like those of a file."""
    changed = {name: value for name, value in settings._asdict().items() if value != DECLARED[name].default}
    if not follows_the_build(settings):
        changed["cuda_arch"] = settings.cuda_arch
    return Settings(**checked(changed, "Settings"))


def _advice(key: str, value: object, names: Collection[str]) -> str:
    if names == MAP_KEYS and isinstance(value, str):
        return "put it under [names] or [headers]"
    return nearest(key, [DECLARED[name].key for name in names])
