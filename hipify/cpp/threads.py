"""Whether an expression differs between the threads of a block."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum

from hipify.cpp.flow import called_name, values_of
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, field, operator_of, text_of, walk

_WARP = 32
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
    if text_of(field(node, "argument")) == b"threadIdx":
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
