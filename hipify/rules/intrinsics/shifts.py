"""A shift by the whole width gives 0 on an NVIDIA GPU, and masks are built on that.

Before: __device__ unsigned low_bits(int n) { return (1u << n) - 1; }
After: (1u << HIPIFY_SHIFT_COUNT(n)) - 1
"""

from __future__ import annotations

from hipify.cpp.bounds import upper_bound
from hipify.cpp.flow import called_name, without_casts
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, field, operator_of, span_of, text_of, unparenthesized, user_of
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import support_calls, unwrap

_HELPER = b"HIPIFY_SHIFT_COUNT"
_SHIFTS = (b"<<", b">>", b"<<=", b">>=")
_ALL_ONES = (-1, 2**32 - 1, 2**64 - 1)
_NAMES_OF_ALL_ONES = (b"UINT_MAX", b"UINT32_MAX", b"ULONG_MAX", b"ULLONG_MAX", b"UINT64_MAX")


@forward()
def clamp_counts(unit: Unit) -> None:
    """A count of which nothing is known stays as it is, unless the shift builds a mask."""
    model = unit.model
    for symbol in _SHIFTS if unit.may_have_device_code else ():
        for shift in model.device_nodes(symbol, "binary_expression", "assignment_expression"):
            value, count = field(shift, "left"), field(shift, "right")
            if not (value and count) or shift.has_error or called_name(count) == _HELPER:
                continue
            if shift.type == "assignment_expression" and value.type == "field_expression":
                continue  # It may be a bit-field, which no operator of ours can take.
            if not unit.is_open(count.start_byte) or not _may_reach_width(model, shift, value, count):
                continue
            if model.runs_on_device(shift.start_byte) is not False and not (
                _is_rotation(shift) or _is_in_condition(unit, shift)
            ):
                unit.wrap(*span_of(count), _HELPER + b"(", b")")
                unit.require("shifts.h")


def _may_reach_width(model: Model, shift: Node, value: Node, count: Node) -> bool:
    most = upper_bound(model, count)
    if (most < 32) if most is not None else not _builds_mask(model, shift, value):
        return False
    shifted = model.type_of(value)
    if shifted is None or shifted.is_dependent:
        return model.value_of(count) is None  # A constant is then for a wider type, or for a stream.
    return (
        shifted.is_integer
        and shifted.scalar is not None
        and (most is None or most >= 8 * shifted.scalar.size)
    )


def _builds_mask(model: Model, shift: Node, value: Node) -> bool:
    """As in `~0u >> n`, `(1u << n) - 1` and `-(1u << n)`."""
    plain, user = without_casts(value), user_of(shift)
    constant = model.value_of(plain)
    if constant in _ALL_ONES or text_of(plain) in _NAMES_OF_ALL_ONES or operator_of(plain) == b"~":
        return True
    return operator_of(user) == b"-" and 1 in (constant, model.value_of(field(user, "right")))


def _is_rotation(shift: Node) -> bool:
    """`x << n | x >> (32 - n)` is `x` for both kinds of GPU when `n` is 0."""
    user = user_of(shift)
    sides = (
        [unparenthesized(each) for each in user.named_children] if user and operator_of(user) == b"|" else []
    )
    values = {text_of(without_casts(value)) for each in sides if (value := field(each, "left"))}
    return {operator_of(each) for each in sides} == {b"<<", b">>"} and len(values) == 1


def _is_in_condition(unit: Unit, shift: Node) -> bool:
    """It stands in a macro that an `#if` uses, where nothing can be called."""
    macro = unit.preprocessor.macro_at(shift.start_byte)
    directives = map(unit.source.directive_at, unit.source.find(macro.name) if macro else ())
    return any(each and each.keyword in (b"if", b"elif") for each in directives)


@reverse(_HELPER)
def restore_counts(unit: Unit) -> None:
    for call in support_calls(unit, _HELPER):
        unwrap(unit, call)
