"""nvcc takes `alignas` after a variable's memory space. clang takes only C's spelling there.

Before: __global__ void k() { __shared__ alignas(16) float tile[64]; }
After: __shared__ _Alignas(16) float
"""

from __future__ import annotations

from itertools import takewhile

from hipify.rewrite import Phase, Unit, forward, reverse

_SPACES = frozenset({b"__shared__", b"__device__", b"__constant__", b"__managed__"})
_SPECIFIERS = _SPACES | {b"static", b"extern", b"const", b"volatile"}


def _respell(unit: Unit, old: bytes, new: bytes) -> None:
    for offset in unit.uses(old):
        before = takewhile(_SPECIFIERS.__contains__, reversed(unit.source.tokens_before(offset, 4)))
        if not _SPACES.isdisjoint(before):
            unit.rename(offset, new)


@forward(b"alignas", phase=Phase.RENAME)
def use_the_specifier(unit: Unit) -> None:
    _respell(unit, b"alignas", b"_Alignas")


@reverse(b"_Alignas")
def use_the_attribute(unit: Unit) -> None:
    _respell(unit, b"_Alignas", b"alignas")
