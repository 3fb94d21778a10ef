"""The keys of settings and map files, and the values that each takes. Options share these checks."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from hipify.diagnostics import HipifyError
from hipify.settings import Settings, Version

FORMAT_VERSION = 1

Check = Callable[[Any], Any]
"""Returns the value as `Settings` holds it, or raises ValueError saying what was expected."""

_NAME = r"(?:::)?[^\W\d][\w$]*(?:::[^\W\d][\w$]*)*"
_HEADER = r'[^\x00-\x1f"<>]+'


def nearest(word: str, choices: Collection[str]) -> str:
    """Advice to follow a complaint about `word`."""
    import difflib

    close = difflib.get_close_matches(word.lower(), choices, n=1, cutoff=0.4)
    return f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(sorted(choices))}"


def release(value: object) -> Version:
    found = re.fullmatch(r"(\d{1,3})(?:\.(\d{1,3})(?:\.\d+)*)?", str(value).strip())
    if isinstance(value, list | tuple) and [type(part) for part in value] == [int, int]:
        return value[0], value[1]
    if isinstance(value, float) and str(value).endswith(".1"):  # TOML reads 6.10 as 6.1.
        raise ValueError(f'put quotes around the release, to tell "{value}" from "{value}0"')
    if not found:
        raise ValueError(f'expected a release such as "6.4", not {value!r}')
    return int(found[1]), int(found[2] or 0)


def cuda_arch(value: object) -> int:
    """700 as `__CUDA_ARCH__` has it, or as people say it: sm_70, 70 or 7.0."""
    text = str(value).strip().lower()
    if found := re.fullmatch(r"(?:sm_|compute_)(\d{2,3})[af]?|(\d\d|1\d\d)|(\d\d?\.\d)", text):
        return int((found[1] or found[2] or found[3]).replace(".", "")) * 10
    if not re.fullmatch(r"[2-9]\d0|[1-9]\d\d0", text):
        raise ValueError(f"expected a value of __CUDA_ARCH__ such as 800, or sm_80, not {value!r}")
    return int(text)


def gpu_architectures(value: object) -> tuple[str, ...]:
    names = tuple(name for item in _strings(value) for name in re.split(r"[,;\s]+", item) if name)
    if not names or not all(
        re.fullmatch(r"gfx[\w-]+(:\w+[+-])*|native|amdgcnspirv", name, re.ASCII) for name in names
    ):
        raise ValueError(f'expected AMD GPU architectures such as "gfx90a", not {value!r}')
    return names


def codes(value: object) -> tuple[str, ...]:
    from hipify.tables.diagnostics import catalogue

    return _all_among(value, catalogue(), "diagnostic code")


def rule_names(value: object) -> tuple[str, ...]:
    from hipify.rules.rule import rules

    return _all_among(value, {rule.name for rule in rules(False) + rules(True)}, "rule")


def checked(table: Mapping[str, Any], keys: Mapping[str, Check], origin: str) -> dict[str, Any]:
    """The table's values by the names of `Settings`' fields. Keys may have dashes or underscores."""
    if (version := table.get("version", FORMAT_VERSION)) != FORMAT_VERSION:
        raise HipifyError(f"{origin}: version: this hipify reads version {FORMAT_VERSION}, not {version!r}")
    values = {}
    for written, value in table.items():
        key = written.replace("_", "-")
        if key == "version":
            continue
        if key not in keys:
            raise HipifyError(f"{origin}: unknown key {written!r}; {_advice(key, value, keys)}")
        if key.replace("-", "_") in values:
            raise HipifyError(f"{origin}: {key} is set twice")
        try:
            values[key.replace("-", "_")] = keys[key](value)
        except ValueError as error:
            raise HipifyError(f"{origin}: {written}: {error}") from error
    return values


def normalized(settings: Settings) -> Settings:
    """Settings that a program made, checked like those of a file."""
    default, changed = Settings(), {}
    for key in SETTINGS_KEYS.keys() - {"maps"}:
        name = key.replace("-", "_")
        if (value := getattr(settings, name)) != getattr(default, name):
            changed[name] = dict(value) if key in MAP_KEYS else value
    return Settings(**checked(changed, SETTINGS_KEYS, "Settings"))


def _advice(key: str, value: object, keys: Collection[str]) -> str:
    if keys is MAP_KEYS and isinstance(value, str):
        return "put it under [names] or [headers]"
    return nearest(key, keys)


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"expected true or false, not {value!r}")
    return value


def _choice(*choices: str) -> Check:
    def check(value: object) -> str:
        if str(value) not in choices:
            raise ValueError(f"{value!r} is not allowed; {nearest(str(value), choices)}")
        return str(value)

    return check


def _strings(value: object) -> tuple[str, ...]:
    items: Any = value if isinstance(value, list | tuple) else [value]
    items = [os.fspath(item) if isinstance(item, os.PathLike) else item for item in items]
    if not all(isinstance(item, str) and "\0" not in item for item in items):
        raise ValueError(f"expected a list of strings, not {value!r}")
    if re.search("[\ud800-\udfff]", "".join(items)) and not isinstance(value, tuple):  # Options are tuples.
        raise ValueError("the text is not UTF-8; save the file as UTF-8")
    return tuple(items)


def _paths(value: object) -> tuple[str, ...]:
    return tuple(path.replace("\\", "/") for path in _strings(value))


def _all_among(value: object, known: Collection[str], what: str) -> tuple[str, ...]:
    names = tuple(name.strip() for item in _strings(value) for name in item.split(","))
    for name in names:
        if name not in known:
            raise ValueError(f"{name!r} is not a {what}; {nearest(name, known)}")
    return names


def _is_lookalike(text: str) -> bool:
    """Full-width letters, as an input method types them, would match nothing."""
    return re.search("[\uff01-\uff5e]", text) is not None


def _pairs(pattern: str, what: str) -> Check:
    def check(value: object) -> tuple[tuple[str, str], ...]:
        if not isinstance(value, dict):
            raise ValueError(f'expected a table of lines such as "CUDA {what}" = "HIP {what}"')
        for cuda, hip in value.items():
            if isinstance(hip, dict):
                raise ValueError(f"put quotes around the key that starts with {cuda}.")
            for text in (cuda, hip):
                if (
                    not isinstance(text, str)
                    or not re.fullmatch(pattern, text.strip())
                    or _is_lookalike(text)
                ):
                    raise ValueError(f"{cuda}: {text!r} is not a {what}")
        return tuple((cuda.strip(), hip.strip()) for cuda, hip in value.items())

    return check


MAP_KEYS: Mapping[str, Check] = {"names": _pairs(_NAME, "name"), "headers": _pairs(_HEADER, "header")}

SETTINGS_KEYS: Mapping[str, Check] = {
    "rocm": release,
    "cuda-version": release,
    "cuda-arch": cuda_arch,
    "gpu-architectures": gpu_architectures,
    "rename": _flag,
    "atomics": _choice("safe", "fast"),
    "warp": _choice("32", "native"),
    "launches": _choice("chevrons", "ggl"),
    "roc": _flag,
    "miopen": _flag,
    "line-directives": _flag,
    "include-dirs": _paths,
    "include": _strings,
    "exclude": _strings,
    "ignore": codes,
    "skip-rules": rule_names,
    "maps": _paths,
    **MAP_KEYS,
}
