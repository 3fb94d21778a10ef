"""Read the type of every expression in the project's files out of a parsed translation unit."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator
from typing import Any

from clang.cindex import CursorKind

from hipify.model import ExpressionType, Span
from hipify.semantic.libclang import library, place_of

# Numbers, because the bindings raise an error for the kinds that a newer libclang has added.
_EXPRESSIONS = range(100, 200)
_STATEMENTS = range(200, 300)
_IMPLICIT = CursorKind.UNEXPOSED_EXPR.value
_NAMING = {CursorKind.CALL_EXPR.value, CursorKind.DECL_REF_EXPR.value, CursorKind.MEMBER_REF_EXPR.value}
_CONVERTERS = {CursorKind.CONSTRUCTOR.value, CursorKind.CONVERSION_FUNCTION.value}
_TYPEDEFS = {CursorKind.TYPEDEF_DECL.value, CursorKind.TYPE_ALIAS_DECL.value}

_LAST_QUALIFIERS = re.compile(r"(?<=\*)(?: ?(?:const|volatile|_*restrict))+$")
_FIRST_QUALIFIERS = re.compile(r"^(?:(?:const|volatile) )+(?=.*[\w>]$)")  # Not those of what is pointed at.
_UNRESOLVED = re.compile(r"type-parameter-\d|<dependent type>|<overloaded function type>|^auto\b|^$")


def expression_types(
    unit: Any, project_files: Container[str], is_toolkit: Callable[[str], bool]
) -> Iterator[tuple[str, Span, ExpressionType | None]]:
    """Outer expressions come before inner ones. The type is None where a template leaves it open."""
    names_by_type: dict[int, tuple[str, ...]] = {}
    for cursor in _written_code(unit, project_files):
        extent = cursor.extent
        start, end = place_of(extent.start), place_of(extent.end)
        if start.path != end.path or start.path not in project_files or start.offset >= end.offset:
            continue
        identity = cursor.type.data[0]
        if identity not in names_by_type:
            names_by_type[identity] = _type_names(cursor.type)
        named = cursor.referenced if cursor._kind_id in _NAMING else None
        from_toolkit = named is not None and is_toolkit(place_of(named.location).path)
        found = ExpressionType(names_by_type[identity], from_toolkit) if names_by_type[identity] else None
        yield start.path, Span(start.offset, end.offset), found


def _written_code(unit: Any, project_files: Container[str]) -> Iterator[Any]:
    """Statements come too: a macro that stands for one must not get the type of something inside it."""
    pending = [top for top in unit.cursor.get_children() if place_of(top.location).path in project_files]
    while pending:
        cursor = pending.pop()
        children = list(cursor.get_children())
        kind = cursor._kind_id
        if kind in _STATEMENTS or (kind in _EXPRESSIONS and not _is_implicit(cursor, children)):
            yield cursor
        pending += children


def _is_implicit(cursor: Any, children: list[Any]) -> bool:
    """A conversion that the compiler adds, which would hide the type of its operand."""
    if cursor._kind_id not in _NAMING or not children or children[0].extent != cursor.extent:
        return bool(cursor._kind_id == _IMPLICIT)
    called = cursor.referenced
    return called is not None and called._kind_id in _CONVERTERS


def _type_names(written: Any) -> tuple[str, ...]:
    canonical = written.get_canonical().spelling
    if _UNRESOLVED.search(canonical):
        return ()
    names = [written.spelling]
    declaration = library().clang_getTypeDeclaration(written)
    while declaration is not None and declaration._kind_id in _TYPEDEFS:
        names.append(declaration.spelling)
        declaration = library().clang_getTypeDeclaration(declaration.underlying_typedef_type)
    last = _unqualified(canonical)
    sugar = dict.fromkeys(map(_unqualified, names))
    return (*(name for name in sugar if name != last), last)


def _unqualified(name: str) -> str:
    return _FIRST_QUALIFIERS.sub("", _LAST_QUALIFIERS.sub("", name))
