"""Read settings from `hipify.toml` or `pyproject.toml`, and mappings from a map file."""

from __future__ import annotations

import json
import os
import re
import tomllib
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from hipify.diagnostics import HipifyError
from hipify.encoding import to_name, to_text
from hipify.project import disk
from hipify.project.settings_schema import MAP_KEYS, checked
from hipify.settings import DECLARED, Settings

SETTINGS_FILE = "hipify.toml"
PROJECT_FILE = "pyproject.toml"

_HOLD_PATHS = ("include_dirs", "include", "exclude", "headers", "maps", "compile_commands")


def load_settings(
    source: str | os.PathLike[str] = ".",
    *,
    config: str | None = None,
    maps: Iterable[str] = (),
    defaults: Mapping[str, Any] | None = None,
    **overrides: Any,
) -> Settings:
    """The settings of the tree `source`, or of a file's folder. `config` names another settings file.

    `defaults` and `overrides` are fields of `Settings`, below and above the file's. A later single value
    replaces an earlier one, and a later list adds to it.
    """
    source = os.fspath(source)
    origin = config or find_settings_file(source)
    values = dict(defaults or {})
    if origin:
        _merge(values, _table_values(_settings_table(origin), origin))
    for path in maps:
        _merge(values, _map_values(path))
    _merge(values, overrides)
    return Settings(**values)


def settings_from(table: Mapping[str, Any], origin: str) -> Settings:
    """Settings from a TOML table. Mistakes are blamed on the file `origin`."""
    return Settings(**_table_values(table, origin))


def find_settings_file(source: str) -> str | None:
    folder = source if os.path.isdir(source) else os.path.dirname(source)
    own, shared = os.path.join(folder, SETTINGS_FILE), os.path.join(folder, PROJECT_FILE)
    if os.path.lexists(own):
        return own
    return shared if os.path.isfile(shared) and "hipify" in _read(shared) else None


def settings_files(origin: str | None) -> list[str]:
    """A valid settings file, and the map files that it names."""
    if origin is None:
        return []
    maps = _values(_settings_table(origin), origin).get("maps", ())
    return [origin, *(os.path.join(os.path.dirname(origin), path) for path in maps)]


def _settings_table(path: str) -> dict[str, Any]:
    table = _parse(path)
    if os.path.basename(path) == PROJECT_FILE or list(table) == ["tool"]:
        tools = table.get("tool")
        table = tools.get("hipify", {}) if isinstance(tools, dict) else {}
        if not isinstance(table, dict):
            raise HipifyError(f"{path}: tool.hipify has to be a table")
    return _in_unicode(table, path)


def _in_unicode(table: dict[str, Any], path: str) -> dict[str, Any]:
    """A legacy encoding is harmless in a comment, but in a value it would match nothing."""
    for key, value in table.items():
        if re.search("[\ud800-\udfff]", json.dumps(value, ensure_ascii=False, default=str)):
            raise HipifyError(f"{path}: {key}: the text is not UTF-8; save the file as UTF-8")
    return table


def _values(table: Mapping[str, Any], origin: str, names: Collection[str] = DECLARED) -> dict[str, Any]:
    values = checked(table, origin, names)
    return values | {name: _as_paths(values[name]) for name in _HOLD_PATHS if values.get(name)}


def _as_paths(value: Any) -> Any:
    """Under a locale that is not UTF-8, Python has another spelling for a file's name."""
    return to_name(value.encode()) if isinstance(value, str) else tuple(map(_as_paths, value))


def _table_values(table: Mapping[str, Any], origin: str) -> dict[str, Any]:
    own, values = _values(table, origin), dict[str, Any]()
    folder = os.path.dirname(os.path.abspath(origin))
    for path in own.pop("maps", ()):
        _merge(values, _map_values(os.path.join(folder, path)))
    if "include_dirs" in own:
        own["include_dirs"] = tuple(
            os.path.normpath(os.path.join(folder, path)) for path in own["include_dirs"]
        )
    if own.get("compile_commands"):
        own["compile_commands"] = os.path.join(folder, own["compile_commands"].replace("\\", "/"))
    _merge(values, own)
    return values


def _map_values(path: str) -> dict[str, Any]:
    table = _in_unicode(_parse(path), path)
    pairs = table.get("custom_map")  # As hipify_torch has it.
    if len(table) == 1 and isinstance(pairs, dict):
        headers = {name: hip for name, hip in pairs.items() if "." in name or "/" in name}
        table = {
            "names": {name: hip for name, hip in pairs.items() if name not in headers},
            "headers": headers,
        }
    return _values(table, path, MAP_KEYS)


def _merge(values: dict[str, Any], later: Mapping[str, Any]) -> None:
    for key, value in later.items():
        if key in MAP_KEYS:
            values[key] = tuple((dict(values.get(key, ())) | dict(value)).items())
        elif key == "include_dirs":  # Earlier folders are searched first.
            values[key] = (*value, *values.get(key, ()))
        elif key in DECLARED and DECLARED[key].is_additive:
            values[key] = (*values.get(key, ()), *value)
        else:
            values[key] = value


def _read(path: str) -> str:
    with disk.explained("read", path):
        if os.path.exists(path) and not os.path.isfile(path):
            raise HipifyError(f"cannot read {path}: it is not a file")
        return to_text(disk.read_whole(path))


def _parse(path: str) -> dict[str, Any]:
    text = _read(path)
    is_json = text.lstrip().startswith("{") or path.lower().endswith(".json")
    try:
        table = json.loads(text) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1][:100] if place else ""
        shown = f": {line!a}" if line else ""
        raise HipifyError(f"{path}: not valid {'JSON' if is_json else 'TOML'}: {error}{shown}") from error
    if not isinstance(table, dict):
        raise HipifyError(f"{path}: expected a JSON object")
    return table
