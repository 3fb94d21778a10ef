"""Supply the overloads of the atomic functions that HIP lacks, in the files that may call them.

Before: __global__ void add(float2* p, float2 v) { atomicAdd(p, v); }
After: hipify_support/atomics.h
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.expressions import size_of
from hipify.cpp.model import Model
from hipify.cpp.types import Type
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, survey
from hipify.rewrite.small_types import TYPE_WORDS, NamesType, names_a_type

_BITWISE = [b"atomic" + name + scope for name in (b"And", b"Or", b"Xor") for scope in (b"", b"_system")]
# For each function, the kinds of type for which HIP has no overload.
_LACKING = {
    b"atomicAdd": ("half", "bfloat16", "float-vector"),
    b"atomicAdd_system": ("float-vector",),
    b"atomicCAS": ("short",),
    b"atomicCAS_system": ("short",),
    **dict.fromkeys(_BITWISE, ("long",)),
}
_SWAPS = [b"atomic" + name + scope for name in (b"CAS", b"Exch") for scope in (b"", b"_block", b"_system")]


@survey(*frozenset().union(*TYPE_WORDS.values()))
def types_in_use(model: Model) -> Iterator[Fact]:
    for kind, words in TYPE_WORDS.items():
        if any(names_a_type(model.source, word) for word in model.source.words & words):
            yield NamesType(kind)


@forward(*_LACKING)
def supply_atomic_overloads(unit: Unit) -> None:
    for word, offset in unit.source.find_all(_LACKING.keys()):
        if unit.is_open(offset) and not unit.facts.isdisjoint(map(NamesType, _LACKING[word])):
            call = unit.syntax.call(offset)
            targets = unit.model.types_of(call.arguments[0]) if call and call.arguments else ()
            if not targets or not all(_is_in_hip(word, each.innermost) for each in targets):
                unit.require("atomics.h")
                return


def _is_in_hip(function: bytes, target: Type) -> bool:
    scalar = target.scalar
    return scalar is not None and scalar.size >= 4 and not (function in _BITWISE and scalar == ("signed", 8))


@forward(*_SWAPS)
def report_16_byte_atomics(unit: Unit) -> None:
    for call in unit.calls(*_SWAPS):
        name = unit.source.word_at(call.name.start)
        targets = unit.model.types_of(call.arguments[0]) if call.arguments else ()
        if any(size_of(each.innermost) == 16 for each in targets) and not unit.own.is_overloaded(name):
            unit.report(call.name.start, "atomic-too-wide", f"AMD GPUs have no {name.decode()} of 16 bytes")
