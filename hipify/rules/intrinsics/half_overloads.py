"""What half and bfloat16 need where the name that is called does not tell their types."""

from __future__ import annotations

import re

from hipify.edits import Span
from hipify.facts import DeviceCode
from hipify.rewrite import Unit, forward, reverse
from hipify.rules.atomics.declared_types import BFLOAT_PAIRS, BFLOAT_TYPES, HALF_TYPES, declared_type
from hipify.rules.intrinsics.helpers import helper_names

_FUSED = {b"__hfma": b"hfma", b"__hfma2": b"hfma2"}
_WIDEN = b"as_float"
_WIDEN_IF_NEEDED = b"castable_to"
_ONE_HALF = HALF_TYPES - {b"half2", b"__half2"}
_ONE_BFLOAT = BFLOAT_TYPES - BFLOAT_PAIRS
_LONG = rb"(?:unsigned |signed )?long(?: long)?(?: int)?|u?int64_t|s?size_t|ptrdiff_t"
_SIMPLE_OPERAND = rb"\*?[A-Za-z_]\w*+(?:\[[^][]*+\])*+(?!\s*(?:[(.:[]|->|\+\+|--))"


@forward(*HALF_TYPES, *BFLOAT_PAIRS)
def supply_comparisons(unit: Unit) -> None:
    """An operator is found where a template is instantiated, so the file that names the type will do."""
    has_pairs = not unit.source.words.isdisjoint(BFLOAT_PAIRS)
    has_halves = "type:half" in unit.tags and not unit.source.words.isdisjoint(HALF_TYPES)
    if DeviceCode() in unit.facts and (has_pairs or has_halves):
        # Pairs of bfloat16 differ for < and > too, which every file has.
        operators = (b"<=", b">=", b"!=") if unit.source.words & {b"half2", b"__half2"} else (b"<=", b">=")
        if has_pairs or any(operator in unit.code for operator in operators):
            unit.require("half_operators.h")


@forward(b"__ldg")
def supply_read_only_loads(unit: Unit) -> None:
    if "type:bfloat16" in unit.tags or b"ushort4" in unit.source.words:
        unit.require("cache_hints.h")


@forward(*_FUSED)
def round_bfloat_once(unit: Unit) -> None:
    """HIP rounds a bfloat16 multiply-add twice. Its half one is right, so most files keep the name."""
    if "type:bfloat16" not in unit.tags:
        return
    for word, offset in unit.uses_of(_FUSED.keys()):
        if not unit.own.is_overloaded(word):
            global_scope = unit.source.qualifier(offset)
            if global_scope is None or global_scope.start == global_scope.end:
                unit.rename(offset, b"hipify::" + _FUSED[word])
                unit.require("half_math.h")


@forward(*_ONE_BFLOAT)
def supply_constructors(unit: Unit) -> None:
    """HIP converts neither between the two formats nor from a 64-bit integer to bfloat16."""
    for word, offset in unit.uses_of(_ONE_HALF | _ONE_BFLOAT):
        operand = _converted(unit, offset, offset + len(word))
        source = declared_type(unit, operand).name if operand else b""
        is_missing = (
            source in _ONE_BFLOAT if word in _ONE_HALF else source in _ONE_HALF or re.fullmatch(_LONG, source)
        )
        if operand and is_missing:
            unit.wrap(*operand, b"hipify::" + _WIDEN + b"(", b")")
            unit.require("half_convert.h")


@forward(b"template")
def supply_constructors_in_templates(unit: Unit) -> None:
    """A cast from one type parameter to another may be one of those conversions."""
    if "type:bfloat16" not in unit.tags:
        return
    parameters = set(re.findall(rb"\b(?:typename|class)\s+(\w+)\s*[,>=]", unit.code))
    for word, offset in unit.source.find_all(parameters):
        operand = _converted(unit, offset, offset + len(word))
        source = declared_type(unit, operand).name if operand else b""
        if (
            operand
            and source != word
            and source in parameters
            and unit.is_open(offset)
            and unit.in_device_code(offset)
        ):
            unit.wrap(*operand, b"hipify::%s<%s>(" % (_WIDEN_IF_NEEDED, word), b")")
            unit.require("half_convert.h")


def _converted(unit: Unit, start: int, end: int) -> Span | None:
    """The `x` of `T(x)`, `(T)x` and `static_cast<T>(x)`, where it is a variable or an element."""
    before, code = unit.source.token_before(start), unit.code
    pattern = (
        rb"\s*\)\s*(%s)" if before == b"(" and unit.source.token_after(end) == b")" else rb"\s*>?\s*\((%s)\)"
    )
    match = re.compile(pattern % _SIMPLE_OPERAND).match(code, end)
    is_template = (
        before == b"<" and unit.source.token_before(unit.source.previous_end(start) - 1) != b"static_cast"
    )
    is_call = unit.source.token_after(end) == b">" and before != b"<"
    return Span(*match.span(1)) if match and not is_template and not is_call else None


@reverse(*_FUSED.values(), _WIDEN, _WIDEN_IF_NEEDED)
def restore_half_calls(unit: Unit) -> None:
    for word, helper in _FUSED.items():
        for span in helper_names(unit, helper):
            unit.replace(*span, word)
    for span in (*helper_names(unit, _WIDEN), *helper_names(unit, _WIDEN_IF_NEEDED)):
        if call := unit.syntax.call(span.start + len(b"hipify::")):
            unit.replace(span.start, call.opening + 1, b"")
            unit.replace(call.closing, call.closing + 1, b"")
