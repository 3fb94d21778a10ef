"""Supply the overloads of the atomic functions that HIP lacks, in the files that may call them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.cpp.source import Source
from hipify.rewrite import Unit, forward, old_survey
from hipify.rules.atomics.declared_types import BFLOAT_TYPES, HALF_TYPES, Declared, declared_type

_VECTORS = frozenset({b"float2", b"float4"})
_TYPE_WORDS = {
    "half": HALF_TYPES,
    "bfloat16": BFLOAT_TYPES,
    "float-vector": _VECTORS,
    "short": frozenset({b"short", b"ushort", b"uint16_t"}),
    "long": frozenset({b"long"}),
}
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
_16_BYTES = rb"(?:unsigned )?__u?int128(?:_t)?|(?:u?int|float)4|(?:double|u?longlong|u?long)2"


@old_survey(*frozenset().union(*_TYPE_WORDS.values()))
def types_in_use(source: Source) -> Iterator[str]:
    for kind, words in _TYPE_WORDS.items():
        if any(_names_a_type(source, word) for word in source.words & words):
            yield f"type:{kind}"


def _names_a_type(source: Source, word: bytes) -> bool:
    """`half` is also a common name for a variable."""
    followers = (source.token_after(offset + len(word)) for offset in source.find(word))
    return (
        word != b"half"
        or b"cuda_fp16" in source.text
        or any(re.match(rb"[\w*&]", each) for each in followers)
    )


@forward(*_LACKING)
def supply_atomic_overloads(unit: Unit) -> None:
    for word, offset in unit.source.find_all(_LACKING.keys()):
        if not any(f"type:{kind}" in unit.tags for kind in _LACKING[word]) or not unit.is_open(offset):
            continue
        call = unit.syntax.call(offset)
        if not _is_in_hip(
            word, declared_type(unit, call.arguments[0]) if call and call.arguments else Declared()
        ):
            unit.require("atomics.h")
            return


def _is_in_hip(function: bytes, target: Declared) -> bool:
    if function in _BITWISE and b"long" in target.name:
        return b"unsigned" in target.name
    return target.is_real or (target.is_integer and not re.search(rb"short|16", target.name))


@forward(*_SWAPS)
def report_16_byte_atomics(unit: Unit) -> None:
    for call in unit.calls(*_SWAPS):
        name = unit.source.word_at(call.name.start).decode()
        if not call.arguments or unit.own.is_overloaded(name.encode()):
            continue
        if re.fullmatch(_16_BYTES, declared_type(unit, call.arguments[0]).name):
            unit.report(call.name.start, "atomic-too-wide", f"AMD GPUs have no {name} of 16 bytes")
