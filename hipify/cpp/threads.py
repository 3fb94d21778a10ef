"""Whether an expression differs between the threads of a block, and which of them reach a place."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum

from hipify.cpp.flow import Guard, called_name, guards_of, implied_by, values_of, without_casts
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, field, operator_of, text_of, walk

_WARP = 32
_AXES = frozenset({b"x", b"y", b"z"})
_LONGEST_CHAIN = 6
_SAME_IN_A_WARP = (b"__shfl_sync", b"__ballot", b"__any", b"__all", b"__reduce_")


class Varies(IntEnum):
    NEVER = 0
    BY_WARP = 1
    BY_LANE = 2


# Functions of the libraries and habits of projects, in lower case and without underscores.
_BY_NAME = {
    **dict.fromkeys((b"threadrank", b"laneid", b"getlaneid"), Varies.BY_LANE),
    **dict.fromkeys((b"metagrouprank", b"warpid", b"getwarpid"), Varies.BY_WARP),
}


def varies(model: Model, expression: Node) -> Varies:
    """Follows the thread's index through variables, parameters, macros and the results of functions."""
    result, pending, seen = Varies.NEVER, [(model, expression, Varies.BY_LANE)], set()
    while pending and result < Varies.BY_LANE:
        model, node, most = pending.pop()
        if (key := (model.source.path, node.byte_range, node.type, most)) in seen:
            continue
        seen.add(key)
        if own := _source(model, node):
            result = max(result, min(own, most))
        else:
            most = Varies.BY_WARP if _is_same_in_a_warp(model, node) else most
            pending += [(*each, most) for each in _inputs(model, node)]
    return result


def _source(model: Model, node: Node) -> Varies:
    if _is_index(node):
        return Varies.BY_LANE if text_of(field(node, "field")) == b"x" else Varies.BY_WARP
    if node.type == "identifier" and model.preprocessor.is_macro(text_of(node)):
        macros = model.preprocessor.definitions(text_of(node), node.start_byte)
        expansions = (model.preprocessor.expansions(b" ".join(each.body), node.start_byte) for each in macros)
        tokens = {token for found in expansions for each in found for token in each}
        if b"threadIdx" in tokens:
            return Varies.BY_LANE if tokens.isdisjoint((b"/", b">>")) else Varies.BY_WARP
    return _BY_NAME.get(called_name(node).lower().replace(b"_", b""), Varies.NEVER)


def _inputs(model: Model, node: Node) -> Iterator[tuple[Model, Node]]:
    yield from ((model, each) for each in (*node.named_children, *values_of(model, node)))
    for callee in model.callees(node) if node.type == "call_expression" else ():
        if callee.body and b"threadIdx" in callee.file.source.words:
            returns = (each for each in walk(callee.body) if each.type == "return_statement")
            yield from ((model.for_file(callee.file), each) for each in returns)


def _is_same_in_a_warp(model: Model, node: Node) -> bool:
    """Such as a vote, `index / 32` or `index < 64`."""
    symbol, right = operator_of(node), field(node, "right")
    if symbol not in (b"/", b"<", b">=", b">>"):
        return called_name(node).startswith(_SAME_IN_A_WARP)
    value = model.value_of(right)
    if value is None:
        return symbol != b">>" and b"warp" in text_of(right).lower()
    return value >= _WARP.bit_length() - 1 if symbol == b">>" else value % _WARP == 0


def group_of(model: Model, node: Node | None) -> bytes:
    """Whether a cooperative group is a `thread_block` or a `grid_group`. Empty for any other."""
    makers = {b"this_thread_block": b"thread_block", b"this_grid": b"grid_group"}
    found = [each.base for each in model.types_of(node)]
    found += [makers.get(called_name(each), b"") for each in (node, *values_of(model, node))] if node else []
    return next((each for each in found if each in makers.values()), b"")


def sole_thread(model: Model, node: Node) -> frozenset[bytes] | None:
    """If conditions let just one thread of a block reach `node`, the values that they ask of its index.

    An axis that the function never reads is taken to have one thread.
    """
    function = model.function_at(node.start_byte)
    indices = (each for each in walk(function.node) if _is_index(each)) if function else ()
    axes, values, guards = (
        {b"x", *(text_of(field(each, "field")) for each in indices)},
        set(),
        list(guards_of(node)),
    )
    for count, (condition, holds) in enumerate(guards):
        if index := _equality(model, Guard(condition, holds)):
            axes -= index[0]
            values.add(index[1])
        if len(given := list(values_of(model, condition))) == 1 and count < 64:  # As in `if (is_leader)`.
            guards += implied_by(given[0], holds)
    return None if axes else frozenset(values)


def _is_index(node: Node) -> bool:
    return text_of(field(node, "argument")) == b"threadIdx"


def _equality(model: Model, guard: Guard) -> tuple[frozenset[bytes], bytes] | None:
    """The axes that a guard pins, and to what."""
    node, holds = guard
    symbol, left, right = operator_of(node), field(node, "left"), field(node, "right")
    sides: list[tuple[Node, Node | None]]
    if left is None or right is None:
        sides = [] if holds else [(node, None)]
    elif symbol == (b"==" if holds else b"!="):
        sides = [(left, right), (right, left)]
    else:
        is_first = (symbol, model.value_of(right)) == ((b"<", 1) if holds else (b">", 0))
        sides = [(left, None)] * is_first
    for index, value in sides:
        if (axes := _axes_of(model, index)) and not (value and varies(model, value)):
            return axes, text_of(value) or b"0"
    return None


def _axes_of(model: Model, node: Node, depth: int = 0) -> frozenset[bytes]:
    """Those along which every thread has another value of a sum such as `y * width + x`."""
    node = without_casts(node)
    if _is_index(node):
        return frozenset([text_of(field(node, "field"))])
    if called_name(node) == b"thread_rank":
        return _AXES if group_of(model, field(node, "function", "argument")) else frozenset()
    is_sum = node.type == "binary_expression" and operator_of(node) in (b"+", b"*")
    parts = node.named_children if is_sum else list(values_of(model, node))
    found = [_axes_of(model, each, depth + 1) for each in parts] if depth < _LONGEST_CHAIN else []
    if not found or not (is_sum or all(found)):
        return frozenset()
    return frozenset[bytes]().union(*found) if is_sum else frozenset.intersection(*found)
