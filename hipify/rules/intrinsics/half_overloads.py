"""What half and bfloat16 need where the name that is called does not tell their types.

Before: __device__ __nv_bfloat16 widen(__half h) { return __nv_bfloat16(h); }
After: (hipify::as_float(h))
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.expressions import arguments_of
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, bare_name, child, field, span_of, text_of
from hipify.cpp.types import Type, only
from hipify.facts import DeviceCode, Fact
from hipify.rewrite import Unit, forward, reverse, survey
from hipify.rewrite.small_edits import is_redirected, support_calls, unwrap
from hipify.rewrite.small_types import BFLOAT, BFLOAT2, HALF, HALF_WORDS, NamesType

_FUSED = {b"__hfma": b"hfma", b"__hfma2": b"hfma2"}
_WIDEN = b"as_float"
_WIDEN_IF_NEEDED = b"castable_to"
_BFLOAT_PAIRS = frozenset({BFLOAT2, b"nv_bfloat162"})
_COMPARISONS = (b"<=", b">=", b"less_equal", b"greater_equal")


class ComparesAnyType(Fact, frozen=True):
    """A template or a macro may compare the halves of another file."""


@survey(b"template", b"define")
def generic_comparisons(model: Model) -> Iterator[Fact]:
    if any(operator in model.source.code for operator in (*_COMPARISONS, b"!=")):
        yield ComparesAnyType()


@forward(*HALF_WORDS, *_BFLOAT_PAIRS)
def supply_comparisons(unit: Unit) -> None:
    """An operator is found where a template is instantiated, so the file that names the type will do."""
    words = unit.source.words
    operators = (*_COMPARISONS, b"!=") if words & {b"half2", b"__half2"} else _COMPARISONS
    is_compared = ComparesAnyType() in unit.facts or any(operator in unit.code for operator in operators)
    has_halves = NamesType("half") in unit.facts and any(unit.uses_of(HALF_WORDS))
    # Pairs of bfloat16 differ for < and > too, which every file has.
    if DeviceCode() in unit.facts and ((has_halves and is_compared) or not words.isdisjoint(_BFLOAT_PAIRS)):
        unit.require("half_operators.h")


@forward(b"__ldg")
def supply_read_only_loads(unit: Unit) -> None:
    if NamesType("bfloat16") in unit.facts or b"ushort4" in unit.source.words:
        unit.require("cache_hints.h")


@forward(*_FUSED)
def round_bfloat_once(unit: Unit) -> None:
    """HIP rounds a bfloat16 multiply-add twice. Its half one is right, so most files keep the name."""
    if NamesType("bfloat16") not in unit.facts:
        return
    for word, offset in unit.uses_of(_FUSED.keys()):
        if not unit.own.is_overloaded(word):
            global_scope = unit.source.qualifier(offset)
            if global_scope is None or global_scope.start == global_scope.end:
                unit.rename(offset, b"hipify::" + _FUSED[word])
                unit.require("half_math.h")


@forward()
def supply_constructors(unit: Unit) -> None:
    """HIP converts neither between the two formats nor from a 64-bit integer to bfloat16."""
    for written, operand in _casts(unit) if NamesType("bfloat16") in unit.facts else ():
        target = only(unit.model.types_written(written))
        is_of_interest = target and (target.is_named(HALF, BFLOAT) or _is_type_parameter(target))
        source = unit.model.type_of(operand) if is_of_interest and unit.is_open(operand.start_byte) else None
        if target is None or source is None or source.name == target.name:
            continue
        is_long = source.is_integer and source.scalar is not None and source.scalar.size == 8
        if (source.is_named(HALF, BFLOAT) and target.is_named(HALF, BFLOAT)) or (
            is_long and target.is_named(BFLOAT)
        ):
            helper = _WIDEN
        elif (
            _is_type_parameter(source)
            and target.is_dependent
            and unit.model.runs_on_device(operand.start_byte) is not False
        ):
            helper = b"%s<%s>" % (_WIDEN_IF_NEEDED, text_of(written))  # It may be one of those conversions.
        else:
            continue
        unit.wrap(*span_of(operand), b"hipify::" + helper + b"(", b")")
        unit.require("half_convert.h")


def _is_type_parameter(found: Type) -> bool:
    return (
        found.is_dependent and bool(found.name) and not (found.layers or found.arguments or found.declaration)
    )


def _casts(unit: Unit) -> Iterator[tuple[Node | None, Node]]:
    """The type and the operand of each `T(x)`, `(T)x` and `static_cast<T>(x)`."""
    for node in unit.syntax.with_token(b"(", "cast_expression", "argument_list"):
        if value := field(node, "value"):
            yield field(node, "type"), value
        elif (
            node.parent and (callee := field(node.parent, "function")) and len(arguments_of(node.parent)) == 1
        ):
            is_named = text_of(bare_name(callee)) == b"static_cast"
            yield (
                child(field(callee, "arguments"), "type_descriptor") if is_named else callee,
                node.named_children[0],
            )


@reverse(*_FUSED.values(), _WIDEN, _WIDEN_IF_NEEDED)
def restore_half_calls(unit: Unit) -> None:
    for word, helper in _FUSED.items():
        for offset in unit.source.find(helper):
            if is_redirected(unit, offset):
                unit.replace(offset - len(b"hipify::"), offset + len(helper), word)
    for call in (*support_calls(unit, _WIDEN), *support_calls(unit, _WIDEN_IF_NEEDED)):
        if unit.code.startswith(b"hipify::", call.name.start):
            unwrap(unit, call)
