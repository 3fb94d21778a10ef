"""Where a variable's values come from, and which conditions lead to a place."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from hipify.cpp.expressions import CASTS, arguments_of, initializer_of
from hipify.cpp.model import Model
from hipify.cpp.nodes import (
    Node,
    ancestors,
    bare_name,
    field,
    name_parts,
    operator_of,
    text_of,
    unparenthesized,
)
from hipify.cpp.type_names import declarator_of

JUMPS = frozenset({"return_statement", "break_statement", "continue_statement", "goto_statement"})


class Guard(NamedTuple):
    condition: Node
    holds: bool


def called_name(node: Node) -> bytes:
    """The `f` of `a::f<b>(c)` and of `a.f(c)`. Empty if it is no such call."""
    callee = field(node, "function")
    if callee is None or callee.type == "call_expression":
        return b""
    return text_of(bare_name(name_parts(field(callee, "field") or callee)[-1]))


def without_casts(node: Node) -> Node:
    node = unparenthesized(node)
    while inner := (
        field(node, "value")
        if node.type == "cast_expression"
        else next(iter(arguments_of(node)), None)
        if called_name(node) in CASTS
        else None
    ):
        node = unparenthesized(inner)
    return node


def values_of(model: Model, name: Node) -> Iterator[Node]:
    """What a local variable or a parameter is given: at first, by this file's calls, and by assignments."""
    for declaration in model.lookup(name.start_byte) if name.type == "identifier" else ():
        if declaration.local is None or declaration.kind not in ("variable", "parameter"):
            continue
        node = model.file.node_of(declaration)
        function = model.function_at(declaration.offset) if declaration.kind == "parameter" else None
        if function and function.declaration and node in function.parameters:
            index = function.parameters.index(node)
            yield from (each for call in model.callers(function) for each in arguments_of(call)[index:][:1])
        elif (declarator := declarator_of(node, declaration)) and (
            value := initializer_of(node, declarator) or field(declarator, "value")
        ):
            yield value
        start, end = declaration.local
        for offset in (at for at in model.source.find(declaration.name) if start <= at < end):
            use = model.syntax.node(offset)
            given = field(use.parent, "right") if use and use.parent and is_assigned(use) else None
            if given and model.lookup(offset) == [declaration]:
                yield given


def is_assigned(node: Node) -> bool:
    parent = node.parent
    return parent is not None and parent.type == "assignment_expression" and field(parent, "left") == node


def jump_at_end(statement: Node | None) -> Node | None:
    """The `return`, `break`, `continue` or `goto` in which a statement ends."""
    while statement and statement.type == "compound_statement":
        statement = statement.named_children[-1] if statement.named_child_count else None
    return statement if statement and statement.type in JUMPS else None


def guards_of(node: Node) -> Iterator[Guard]:
    """What is known to hold at a node, from the `if` statements around it and those that jump before it."""
    arm = node
    for parent in ancestors(node):
        condition = field(parent, "condition") if parent.type == "if_statement" else None
        if condition and arm != condition:
            yield from implied_by(condition, arm == field(parent, "consequence"))
        for earlier in parent.named_children if parent.type == "compound_statement" else ():
            if earlier == arm:
                break
            if jump_at_end(field(earlier, "consequence")) and (condition := field(earlier, "condition")):
                yield from implied_by(condition, False)
        arm = parent


def implied_by(condition: Node, holds: bool) -> Iterator[Guard]:
    """The parts of a condition whose values follow from its own."""
    pending = [Guard(condition, holds)]
    while pending:
        condition, holds = pending.pop()
        node = unparenthesized(condition)
        if operator_of(node) in (b"!", b"not"):
            pending += [Guard(each, not holds) for each in node.named_children]
        elif operator_of(node) in ((b"&&", b"and") if holds else (b"||", b"or")):
            pending += [Guard(each, holds) for each in node.named_children]
        else:
            yield Guard(node, holds)
