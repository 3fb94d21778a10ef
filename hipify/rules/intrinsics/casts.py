"""Casts that HIP lacks, or that give another number when it is out of the target's range.

Before: __device__ __nv_bfloat16 widen(__half h) { return __nv_bfloat16(h); }
After: (hipify::as_float(h))

Before: __device__ unsigned char phase(float turns) { return (unsigned char)(turns * 256); }
After: (unsigned char)HIPIFY_THROUGH_UINT((turns * 256))
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from hipify.cpp.expressions import arguments_of
from hipify.cpp.flow import called_name
from hipify.cpp.leads import functions_with, names_leading_to
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, bare_name, child, field, span_of, text_of, walk
from hipify.cpp.supplied import functions_giving, spellings_of
from hipify.cpp.types import Type, only, scalars
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import NAMESPACE, support_calls, unwrap
from hipify.rewrite.small_types import BFLOAT, BFLOAT2, HALF, HALF2, SIGNS_OF_HALVES, NamesType

_WIDEN, _BY_TYPE = b"as_float", b"castable_to"
_THROUGH = {"signed": b"HIPIFY_THROUGH_INT", "unsigned": b"HIPIFY_THROUGH_UINT"}
_HEADERS = dict.fromkeys([_WIDEN, _BY_TYPE], "half_convert.h") | dict.fromkeys(
    _THROUGH.values(), "conversion.h"
)
_HALVES = (HALF, HALF2, BFLOAT, BFLOAT2)
_AFTER_A_TARGET = (b"(", b")", b"<", b">", b"const")
_ENDS_A_TYPE = ("cast_expression", "call_expression", "argument_list", "compound_statement")
_CLAMPS = (b"min", b"clamp", b"saturate")


@forward()
def mend_casts(unit: Unit) -> None:
    """A cast whose operand has an unknown type stays: HIP's compiler rejects it, or the flags clamp it."""
    has_halves = any(sign in unit.facts for sign in SIGNS_OF_HALVES)
    for written, operand in _casts(unit, _places(unit, has_halves)):
        if not has_halves and not unit.model.runs_on_device(operand.start_byte):
            continue
        target = only(unit.model.types_written(written))
        if not target or not unit.is_open(operand.start_byte) or called_name(operand) in _HEADERS:
            continue
        if has_halves and (helper := _for_halves(unit, target, operand)):
            callee = NAMESPACE + helper + (b"<%s>" % text_of(written) if helper == _BY_TYPE else b"")
        elif target.scalar and _wraps(unit.model, target, operand):
            callee = helper = _THROUGH[target.scalar.kind]
        else:
            continue
        unit.wrap(*span_of(operand), callee + b"(", b")")
        unit.require(_HEADERS[helper])


def _for_halves(unit: Unit, target: Type, operand: Node) -> bytes | None:
    """HIP converts neither between the two formats nor from a 64-bit integer to bfloat16.

    ROCm 6 rounds a double twice on its way to bfloat16. Casts to integers saturate only on the device.
    """
    model, at = unit.model, operand.start_byte
    is_of_interest = target.is_named(HALF, BFLOAT) or _is_number(target) or _is_type_parameter(target)
    source = model.type_of(operand) if is_of_interest else None
    if source is None or source.name == target.name:
        return None
    is_half, is_generic = source.is_named(HALF, BFLOAT), _is_type_parameter(source)
    if target.is_named(HALF, BFLOAT):
        is_wide = source.scalar is not None and source.scalar.size == 8
        is_constant = source.is_named(b"double") and operand.type == "number_literal"
        return _WIDEN if is_half or (is_wide and target.is_named(BFLOAT) and not is_constant) else None
    may_lack = is_generic and target.is_dependent and NamesType("bfloat16") in unit.facts
    may_wrap = is_half or (is_generic and _size(target) < 4)
    is_needed = (may_lack and model.runs_on_device(at) is not False) or (
        may_wrap and model.runs_on_host(at) is not False
    )
    return _BY_TYPE if is_needed else None


def _wraps(model: Model, target: Type, operand: Node) -> bool:
    """From floating point to 8 or 16 bits, which clang clamps. An operand that is clamped already stays."""
    source = model.type_of(operand) if _is_number(target) and _size(target) < 4 else None
    if not (source and source.is_named(b"float", b"double")) or operand.type == "number_literal":
        return False
    is_clamped = any(word in called_name(each).lower() for each in walk(operand) for word in _CLAMPS)
    return not is_clamped and model.runs_on_device(operand.start_byte) is True


def _is_number(found: Type) -> bool:
    return found.is_integer and not found.is_named(b"bool")


def _size(found: Type) -> int:
    """Of an integer type, and else 0."""
    return found.scalar.size if found.scalar and found.is_integer else 0


def _is_type_parameter(found: Type) -> bool:
    return (
        found.is_dependent and bool(found.name) and not (found.layers or found.arguments or found.declaration)
    )


def _places(unit: Unit, has_halves: bool) -> Iterator[int]:
    """Of the words that may name the target of a cast which needs mending."""
    source, model = unit.source, unit.model
    if not has_halves and not unit.may_have_device_code:
        return
    narrow = _integers(range(4)) | model.possible_aliases() | {b"decltype"}
    words = narrow | _integers(range(17)) | spellings_of(HALF, BFLOAT) if has_halves else narrow
    # On the host, and to a wide integer, only a half matters, or a template's argument that may be one.
    anywhere = narrow if unit.may_have_device_code or b"template" in source.words else set()
    halves = spellings_of(*_HALVES) | functions_giving(*_HALVES)
    leads = names_leading_to(model, halves) if has_halves else set()
    is_near_a_half = functions_with(model, leads)
    for word, offset in source.find_all(words if leads or unit.context.types else anywhere):
        if source.token_after(offset + len(word)) in _AFTER_A_TARGET and (
            word in anywhere or unit.context.types or is_near_a_half(offset)
        ):
            yield offset


@cache
def _integers(sizes: range) -> frozenset[bytes]:
    names = (name for name, each in scalars().items() if _is_number(Type(name)) and each.size in sizes)
    return spellings_of(*names) | ({b"signed", b"unsigned"} if 4 in sizes else set())


def _casts(unit: Unit, places: Iterable[int]) -> Iterator[tuple[Node | None, Node]]:
    """The type and the operand of each `T(x)`, `(T)x` and `static_cast<T>(x)` with a place in its type."""
    around = ((node for node in unit.syntax.enclosing(at) if node.type in _ENDS_A_TYPE) for at in places)
    for node in dict.fromkeys(filter(None, (next(each, None) for each in around))):
        if node.type == "cast_expression" and (value := field(node, "value")):
            yield field(node, "type"), value
        elif (callee := field(node, "function")) and len(arguments := arguments_of(node)) == 1:
            is_named = text_of(bare_name(callee)) == b"static_cast"
            yield child(field(callee, "arguments"), "type_descriptor") if is_named else callee, arguments[0]


@reverse(*_HEADERS)
def restore_casts(unit: Unit) -> None:
    for helper in _HEADERS:
        for call in support_calls(unit, helper):
            if unit.code.startswith((NAMESPACE, b"HIPIFY_"), call.name.start):
                unwrap(unit, call)
