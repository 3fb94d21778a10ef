"""Find where code treats a value of some type as a number."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from hipify.cpp.expressions import arguments_of
from hipify.cpp.nodes import (
    Node,
    ancestors,
    declared_name,
    field,
    operator_of,
    text_of,
    unparenthesized,
    user_of,
)
from hipify.rewrite.unit import Unit

_RELATIONS = frozenset(b"= == != < > <= >=".split())
_BESIDE = frozenset(b"= < > ( ) { - ! case".split())


def numbers_beside(unit: Unit, is_wanted: Callable[[int], bool]) -> Iterator[tuple[int, Node, bytes]]:
    """Each decimal literal, with what it is compared with, stored in or cast to, and the operator."""
    source = unit.source
    for word in sorted(word for word in source.words if word[:1].isdigit()):
        digits = word.rstrip(b"uU")
        value = int(digits) if digits.isdigit() and len(digits) < 10 else None
        for offset in (
            source.find(word) if value is not None and (is_wanted(value) or is_wanted(-value)) else ()
        ):
            if source.token_before(offset) not in _BESIDE and source.token_after(offset + len(word)) not in (
                b"=",
                b"!",
            ):
                continue
            literal = next(
                (each for each in unit.syntax.enclosing(offset)[:1] if each.type == "number_literal"), None
            )
            number = unit.model.value_of(literal) if literal and unit.is_open(offset) else None
            if literal and number is not None and is_wanted(number) and (partner := _partner(literal)):
                yield number, *partner


def _partner(literal: Node) -> tuple[Node, bytes] | None:
    user = user_of(literal)
    if user and user.type in ("argument_list", "initializer_list") and user.named_child_count == 1:
        user = user.parent
    if user is None:
        return None
    other = None
    if user.type in ("binary_expression", "assignment_expression") and operator_of(user) in _RELATIONS:
        other = next((side for side in map(unparenthesized, user.named_children) if side != literal), None)
        return other and (other, operator_of(user))
    if user.type == "case_statement":
        other = next(
            (field(each, "condition") for each in ancestors(user) if each.type == "switch_statement"), None
        )
    elif user.type == "init_declarator":
        other = declared_name(user)
    elif user.type == "cast_expression" or (arguments_of(user) and text_of(user).startswith(b"static_cast")):
        other = user
    return other and (unparenthesized(other), b"==" if user.type == "case_statement" else b"=")
