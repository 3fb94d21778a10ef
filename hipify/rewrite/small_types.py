"""Which of the types that HIP supports less well a translation unit names at all."""

from __future__ import annotations

from hipify.cpp.source import Source
from hipify.facts import Fact, Includes

HALF, HALF2, BFLOAT, BFLOAT2 = b"__half", b"__half2", b"__nv_bfloat16", b"__nv_bfloat162"
HALF_WORDS = frozenset({b"half", b"half2", HALF, HALF2, b"nv_half", b"__nv_half"})
BFLOAT_WORDS = frozenset({b"nv_bfloat16", b"nv_bfloat162", BFLOAT, BFLOAT2})
TYPE_WORDS = {
    "half": HALF_WORDS,
    "bfloat16": BFLOAT_WORDS,
    "float-vector": frozenset({b"float2", b"float4"}),
    "short": frozenset({b"short", b"ushort", b"uint16_t"}),
    "long": frozenset({b"long"}),
}


class NamesType(Fact, frozen=True):
    kind: str
    """A key of `TYPE_WORDS`."""


# A conversion's result can be passed on without its type being named.
SIGNS_OF_HALVES = (NamesType("half"), NamesType("bfloat16"), Includes("cuda_fp16.h"), Includes("cuda_bf16.h"))


def names_a_type(source: Source, word: bytes) -> bool:
    """`half` is also a common name for a variable."""
    if word != b"half" or any(header in source.text for header in (b"cuda_fp16", b"mma.h")):
        return True
    followers = {source.token_after(offset + len(word))[:1] for offset in source.find(word)}
    may_be_pointed_to = b"=" not in followers and not followers.isdisjoint((b"*", b"&"))
    return may_be_pointed_to or any(each.isalpha() or each == b"_" for each in followers)
