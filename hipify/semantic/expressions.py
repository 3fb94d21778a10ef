"""Read the type of every expression in the project's files out of a parsed translation unit."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from typing import Any

from clang.cindex import CursorKind

from hipify.edits import Span
from hipify.facts import ExpressionType
from hipify.semantic.libclang import Place, place_of
from hipify.semantic.type_names import type_names

Types = dict[tuple[str, Span], ExpressionType | None]
"""By real path and span. None where there is no one type."""

# Numbers, because the bindings raise an error for the kinds that a newer libclang has added.
_EXPRESSIONS = range(100, 200)
_STATEMENTS = range(200, 300)
_BODY = CursorKind.COMPOUND_STMT.value
_IMPLICIT = CursorKind.UNEXPOSED_EXPR.value
_NAMING = {CursorKind.CALL_EXPR.value, CursorKind.DECL_REF_EXPR.value, CursorKind.MEMBER_REF_EXPR.value}
_CONVERTERS = {CursorKind.CONSTRUCTOR.value, CursorKind.CONVERSION_FUNCTION.value}


def expression_types(
    unit: Any, project_files: Container[str], is_toolkit: Callable[[str], bool], errors: Iterable[Place]
) -> Types:
    """After an error, clang takes unknown types for `int`.

    So a function with an error in its body gets no types, and an error outside any body spoils them all.
    """
    types: Types = {}
    outside_bodies = set(errors)
    pending = [top for top in unit.cursor.get_children() if place_of(top.location).path in project_files]
    while pending:
        cursor = pending.pop()
        kind = cursor._kind_id
        key = _key(cursor) if kind in _EXPRESSIONS or kind in _STATEMENTS else None
        if key and kind == _BODY and (inside := {error for error in outside_bodies if _is_in(error, *key)}):
            outside_bodies -= inside
            continue
        children = list(cursor.get_children())
        pending += children
        # All of a macro's body has the span of its use, so the outermost statement or expression counts.
        if key and key[0] in project_files and key not in types and not _is_implicit(cursor, children):
            types[key] = _type_of(cursor, is_toolkit) if kind in _EXPRESSIONS else None
    return {} if outside_bodies else types


def _key(cursor: Any) -> tuple[str, Span] | None:
    start, end = place_of(cursor.extent.start), place_of(cursor.extent.end)
    is_written = start.path == end.path and start.offset < end.offset
    return (start.path, Span(start.offset, end.offset)) if is_written else None


def _is_in(place: Place, path: str, span: Span) -> bool:
    return place.path == path and span.start <= place.offset < span.end


def _is_implicit(cursor: Any, children: list[Any]) -> bool:
    """A conversion that the compiler adds, which would hide the type of its operand."""
    if cursor._kind_id not in _NAMING or not children or children[0].extent != cursor.extent:
        return bool(cursor._kind_id == _IMPLICIT)
    called = cursor.referenced
    return called is not None and called._kind_id in _CONVERTERS


def _type_of(cursor: Any, is_toolkit: Callable[[str], bool]) -> ExpressionType | None:
    names = type_names(cursor)
    named = cursor.referenced if cursor._kind_id in _NAMING else None
    return (
        ExpressionType(names, named is not None and is_toolkit(place_of(named.location).path))
        if names
        else None
    )
