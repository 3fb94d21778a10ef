"""The types of settings, each with the ways in which people write its values. msgspec checks the result."""

import os
import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

Version = tuple[int, int]


class Form(NamedTuple):
    expected: str
    """Completes the message "expected ..."."""
    normalize: Callable[[Any], Any] = lambda value: value
    """Rewrites the spellings that it knows and returns any other, or raises ValueError with advice."""


def _release(value: Any) -> Any:
    if isinstance(value, float) and str(value).endswith(".1"):  # TOML reads 6.10 as 6.1.
        raise ValueError(f'put quotes around the release, to tell "{value}" from "{value}0"')
    found = re.fullmatch(r"(\d{1,3})(?:\.(\d{1,3})(?:\.\d+)*)?", str(value).strip())
    return (int(found[1]), int(found[2] or 0)) if found else value


def _cuda_arch(value: Any) -> Any:
    """700 as `__CUDA_ARCH__` has it, or as people say it: sm_70, 70 or 7.0."""
    text = str(value).strip().lower()
    if found := re.fullmatch(r"(?:sm_|compute_)(\d{2,3})[af]?|(\d\d|1\d\d)|(\d\d?\.\d)", text):
        return int((found[1] or found[2] or found[3]).replace(".", "")) * 10
    return int(text) if text.isdecimal() else value


def _path(value: Any) -> Any:
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _listed(value: Any) -> list[Any]:
    """One value stands for a list of one."""
    return list(map(_path, value if isinstance(value, list | tuple) else [value]))


def _paths(value: Any) -> list[Any]:
    return [item.replace("\\", "/") if isinstance(item, str) else item for item in _listed(value)]


def _words(value: Any) -> list[Any]:
    """One string may hold several, as in "gfx90a,gfx942"."""
    groups = (re.findall(r"[^,;\s]+", item) if isinstance(item, str) else [item] for item in _listed(value))
    return [word for group in groups for word in group]


def _pairs(value: Any) -> Any:
    table = dict(value) if isinstance(value, tuple) else value
    if not isinstance(table, Mapping):
        return value
    for cuda, hip in table.items():
        if isinstance(hip, dict):  # TOML reads a.h as the key h of a table a.
            raise ValueError(f"put quotes around the key that starts with {cuda}.")
    return [[text.strip() if isinstance(text, str) else text for text in pair] for pair in table.items()]


def _whole(pattern: str) -> Meta:
    return Meta(pattern=rf"\A(?:{pattern})\Z")


_IDENTIFIER = r"[^\W\d][\w$]*"
# Full-width letters, as an input method types them, look right and would match nothing.
_NOT_FULL_WIDTH = r"(?!.*[\uff01-\uff5e])"

_Text = Annotated[str, _whole(r"[^\0]*")]
_Gpu = Annotated[str, _whole(r"(?a:gfx[\w-]+(:\w+[+-])*)|native|amdgcnspirv")]
_Name = Annotated[str, _whole(rf"{_NOT_FULL_WIDTH}(::)?{_IDENTIFIER}(::{_IDENTIFIER})*")]
_Header = Annotated[str, _whole(rf'{_NOT_FULL_WIDTH}[^\x00-\x1f"<>]+')]
_Macro = Annotated[str, _whole(rf"{_NOT_FULL_WIDTH}{_IDENTIFIER}")]
_Definition = Annotated[str, _whole(rf"{_IDENTIFIER}(\([^()]*\))?(=[^\0\n]*)?")]

Switch = Annotated[bool, Form("true or false")]
Release = Annotated[Version, Form('a release such as "6.4"', _release)]
CudaArch = Annotated[
    int,
    Meta(ge=100, le=9990, multiple_of=10),
    Form("a value of __CUDA_ARCH__ such as 800, or sm_80", _cuda_arch),
]
Gpus = Annotated[tuple[_Gpu, ...], Meta(min_length=1), Form('AMD GPU architectures such as "gfx90a"', _words)]
Strings = Annotated[tuple[_Text, ...], Form("a list of strings", _listed)]
Words = Annotated[tuple[_Text, ...], Form("a list of strings", _words)]
Path = Annotated[_Text | None, Form("a path", _path)]
Paths = Annotated[tuple[_Text, ...], Form("a list of paths", _paths)]
Macros = Annotated[tuple[_Macro, ...], Form("the name of a macro", _listed)]
Definitions = Annotated[tuple[_Definition, ...], Form("NAME or NAME=VALUE", _listed)]
Names = Annotated[tuple[tuple[_Name, _Name], ...], Form('C++ names, as in cudaName = "hipName"', _pairs)]
Headers = Annotated[tuple[tuple[_Header, _Header], ...], Form('paths, as in "cuda/a.h" = "hip/a.h"', _pairs)]
