"""What half and bfloat16 need where the name that is called does not tell their types.

Before: __device__ __nv_bfloat16 square(__nv_bfloat16 x) { return __hfma(x, x, x); }
After: hipify::hfma(x, x, x)
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.model import Model
from hipify.facts import DeviceCode, Fact
from hipify.rewrite import Unit, forward, reverse, survey
from hipify.rewrite.small_edits import is_redirected
from hipify.rewrite.small_types import BFLOAT2, HALF_WORDS, NamesType

_FUSED = {b"__hfma": b"hfma", b"__hfma2": b"hfma2"}
_BFLOAT_PAIRS = frozenset({BFLOAT2, b"nv_bfloat162"})
_COMPARISONS = (b"<=", b">=", b"less_equal", b"greater_equal")


class ComparesAnyType(Fact, frozen=True):
    """It may compare the halves of another file: in a template, in a macro, or by including it."""


@survey(b"template", b"define", b"include")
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


@reverse(*_FUSED.values())
def restore_half_calls(unit: Unit) -> None:
    for word, helper in _FUSED.items():
        for offset in unit.source.find(helper):
            if is_redirected(unit, offset):
                unit.replace(offset - len(b"hipify::"), offset + len(helper), word)
