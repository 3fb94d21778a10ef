"""How large an integer expression can get, where its indices and remainders are not negative."""

from __future__ import annotations

from hipify.cpp.flow import called_name, values_of, without_casts
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, field, operator_of, text_of

_LAST_THREAD = 1023
_BY_NAME = {b"__popc": 32, b"__clz": 32, b"__ffs": 32, b"__popcll": 64, b"__clzll": 64, b"__ffsll": 64}
_MOST_STEPS = 8


def upper_bound(model: Model, expression: Node | None, steps: int = _MOST_STEPS) -> int | None:
    """None if it is unknown."""
    if expression is None or not steps:
        return None
    node = without_casts(expression)
    if (value := _constant(model, node)) is not None:
        return value
    if text_of(field(node, "argument")) == b"threadIdx":
        return _LAST_THREAD
    if node.type == "identifier":
        return upper_bound(model, _only_value(model, node), steps - 1)
    if node.type != "binary_expression":
        return _BY_NAME.get(called_name(node))
    left, right = (upper_bound(model, field(node, side), steps - 1) for side in ("left", "right"))
    return _of_operation(operator_of(node), left, right, _constant(model, field(node, "right")))


def _constant(model: Model, node: Node | None) -> int | None:
    return 32 if text_of(node) == b"warpSize" else model.value_of(node)


def _of_operation(symbol: bytes, left: int | None, right: int | None, constant: int | None) -> int | None:
    if symbol == b"&":
        return min((each for each in (left, right) if each is not None and each >= 0), default=None)
    if symbol == b"%":
        return right - 1 if right else left
    if left is None:
        return None
    if symbol == b"-":
        return left - (constant or 0)
    if symbol in (b"/", b">>"):
        return left // (constant or 1) if symbol == b"/" else left >> max(constant or 0, 0)
    return {b"+": left + right, b"*": left * right}.get(symbol) if right is not None else None


def _only_value(model: Model, name: Node) -> Node | None:
    """What a local variable starts as, if nothing changes it."""
    found, values = model.lookup(name.start_byte), list(values_of(model, name))
    if len(found) != 1 or len(values) != 1 or found[0].kind != "variable" or not found[0].local:
        return None
    start, end = found[0].local
    uses = (model.syntax.node(at) for at in model.source.find(found[0].name) if start <= at < end)
    is_changed = any(use and operator_of(use.parent) in (b"++", b"--") for use in uses)
    return None if is_changed else values[0]
