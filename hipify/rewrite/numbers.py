"""Find where code treats a value of some type as a number."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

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
from hipify.rewrite.typed_names import nodes_near
from hipify.rewrite.unit import Unit

_RELATIONS = frozenset(b"= == != < > <= >=".split())


def numbers_beside(unit: Unit, types: Iterable[bytes]) -> Iterator[tuple[int, Node, bytes]]:
    """Each integer literal that may be compared with, stored in or cast to one of the types. With it come
    the other side and the operator."""
    # libclang also knows the types of names that the project does not declare.
    for node in unit.syntax.all_nodes() if unit.context.types else nodes_near(unit, types):
        is_number = node.type == "number_literal" and unit.is_open(node.start_byte)
        partner = _partner(node) if is_number else None
        if partner and (number := unit.model.value_of(node)) is not None:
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
