"""Spell a type as the rules need it: as written, then each typedef behind it, and last the canonical type."""

from __future__ import annotations

import re
from typing import Any

from clang.cindex import CursorKind, TypeKind

_TYPEDEFS = {CursorKind.TYPEDEF_DECL.value, CursorKind.TYPE_ALIAS_DECL.value}
_LAST_QUALIFIERS = re.compile(r"(?<=\*)(?: ?(?:const|volatile|_*restrict))+$")
_FIRST_QUALIFIERS = re.compile(r"^(?:(?:const|volatile) )+(?=.*[\w>]$)")  # Not those of what is pointed at.
_UNRESOLVED = re.compile(r"type-parameter-\d|<[a-z ]+ type>|^auto\b|^$")
_DRIVER_POINTER = "unsigned long long"


def type_names(expression: Any) -> tuple[str, ...]:
    """Empty when the type is not known, as in a template that has yet to be instantiated."""
    names, last = _follow(expression.type)
    if _UNRESOLVED.search(names[-1]):
        return ()
    if names[-1] != _DRIVER_POINTER or last._kind_id == TypeKind.ULONGLONG.value:
        return names
    # A template forgets typedefs, and this one matters: CUdeviceptr is an integer, and a pointer in HIP.
    # An element of a container gets its name back from the way that the container's type is written.
    arguments = {_follow(argument)[0] for argument in _template_arguments(_object_of(expression))}
    candidates = [each for each in arguments if each[-1] == _DRIVER_POINTER]
    return candidates[0] if len(candidates) == 1 else ()


def _follow(written: Any) -> tuple[tuple[str, ...], Any]:
    """The names, and the type that the last typedef stands for."""
    names, last = [written.spelling], written
    while (declaration := last.get_declaration()) is not None and declaration._kind_id in _TYPEDEFS:
        names.append(declaration.spelling)
        last = declaration.underlying_typedef_type
    canonical = _unqualified(written.get_canonical().spelling)
    sugar = dict.fromkeys(map(_unqualified, names))
    return (*(name for name in sugar if name != canonical), canonical), last


def _object_of(expression: Any) -> Any:
    """The `v` of `v[i]`, `v.back()` or `v.first`."""
    while expression is not None and expression.type.get_num_template_arguments() <= 0:
        expression = next(expression.get_children(), None)
    return expression


def _template_arguments(expression: Any) -> list[Any]:
    count = expression.type.get_num_template_arguments() if expression is not None else 0
    return [expression.type.get_template_argument_type(index) for index in range(count)]


def _unqualified(name: str) -> str:
    return _FIRST_QUALIFIERS.sub("", _LAST_QUALIFIERS.sub("", name))
