"""Read an operand's type from its cast or its declaration. Where that takes more, it stays unknown."""

from __future__ import annotations

import re
from bisect import bisect_left
from typing import NamedTuple

from hipify.edits import Span
from hipify.rewrite import Unit

HALF_TYPES = frozenset({b"half", b"half2", b"__half", b"__half2", b"nv_half", b"__nv_half"})
BFLOAT_PAIRS = frozenset({b"nv_bfloat162", b"__nv_bfloat162"})
BFLOAT_TYPES = BFLOAT_PAIRS | {b"nv_bfloat16", b"__nv_bfloat16"}

_QUALIFIER = rb"(?:const|volatile|__restrict__|__restrict)\b"
_CAST = rb"(?:\w+_cast\s*<|\()\s*(?:%s\s*)*([\w: ]+?)\s*\*\s*[>)]" % _QUALIFIER
_VARIABLE = rb"[\s(&*]*+([A-Za-z_]\w*+)(?:\s*+\[(?:[^][]|\[[^][]*+\])*+\])*+[\s)]*+(?:\+.*)?"
_TYPE_BEFORE = rb"(\b(?:(?:unsigned|signed|long|short)\s++)*\w++|>)(?:[\s*&]|%s)*+\Z" % _QUALIFIER
_INTEGER = (
    rb"(?:std::)?(?:(?:unsigned|signed|short|long|int|char) ?)+|(?:std::)?(?:u?int\d+_t|size_t|uint|ulong)"
)
_NEAREST = 32


class Declared(NamedTuple):
    """`name` is that of the elements, for a pointer or an array. It is empty when unknown."""

    name: bytes = b""
    is_shared: bool = False

    @property
    def is_integer(self) -> bool:
        return bool(re.fullmatch(_INTEGER, self.name))

    @property
    def is_real(self) -> bool:
        return self.name in (b"float", b"double")


def declared_type(unit: Unit, span: Span) -> Declared:
    """For `x`, `*x`, `x[i]`, `&x[i]`, `x + i` and a cast to a pointer."""
    text = unit.code[slice(*span)]
    if cast := re.match(_CAST, text):
        return Declared(b" ".join(cast[1].split()))
    variable = re.fullmatch(_VARIABLE, text, re.DOTALL)
    found = _of_variable(unit, variable[1], span.start) if variable else Declared()
    if asked := unit.type_of(span):
        plain = re.sub(rb"\[.*|[*&]|%s" % _QUALIFIER, b" ", asked.names[-1].encode())
        return found._replace(name=b" ".join(plain.split()))
    return found


def _of_variable(unit: Unit, name: bytes, before: int) -> Declared:
    if unit.source.directive_at(before):
        return Declared()
    offsets = unit.source.find(name)
    index = bisect_left(offsets, before)
    for offset in reversed(offsets[max(0, index - _NEAREST) : index]):
        lead = unit.code[max(0, offset - 100) : offset]
        if unit.source.token_after(offset + len(name)) in b",;=)[" and (
            match := re.search(_TYPE_BEFORE, lead)
        ):
            if match[1] in (b"return", b"else"):
                continue
            return Declared(b" ".join(match[1].split()), b"__shared__" in re.split(rb"[;{}]", lead)[-1])
    return Declared()
