"""nvcc starts dynamic shared memory at a multiple of 16 bytes. clang aligns it only for its declared type.

Before: __global__ void count() { __shared__ int step; extern __shared__ char bins[]; }
After: extern __shared__ char bins[] __attribute__((aligned(16)));
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.model import Model
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, reverse, survey
from hipify.rewrite.variables import shared_variables

_ALIGNED = b" __attribute__((aligned(16)))"
# HIP's own versions of these keep their partial results in shared memory.
_HIDDEN_USERS = (b"__syncthreads_count", b"__syncthreads_and", b"__syncthreads_or", b"cooperative_groups")
_ALIGNERS = (b"__align__", b"alignas", b"aligned", b"_Alignas")


class StaticSharedMemory(Fact, frozen=True):
    """Without any, the dynamic part starts at 0."""


@survey(b"__shared__", *_HIDDEN_USERS)
def static_shared_memory(model: Model) -> Iterator[Fact]:
    source = model.source
    is_declared = any(source.token_before(at) != b"extern" for at in source.find(b"__shared__"))
    if is_declared or not source.words.isdisjoint(_HIDDEN_USERS):
        yield StaticSharedMemory()


@forward(b"extern")
def align_dynamic_arrays(unit: Unit) -> None:
    for shared in shared_variables(unit) if StaticSharedMemory() in unit.facts else ():
        words = unit.code[min(shared.qualifier, shared.statement.start_byte) : shared.statement.end_byte]
        end = shared.declarator.end_byte
        is_dynamic = b"extern" in unit.model.specifiers_of(shared.declaration) and unit.code.endswith(
            b"]", 0, end
        )
        if (
            is_dynamic
            and not unit.code.startswith(_ALIGNED, end)
            and not any(each in words for each in _ALIGNERS)
        ):
            unit.insert(end, _ALIGNED)


@reverse(b"aligned", b"_Alignas")
def drop_alignment(unit: Unit) -> None:
    for shared in shared_variables(unit):
        end = unit.code.find(
            _ALIGNED, shared.declarator.start_byte, shared.statement.end_byte + len(_ALIGNED)
        )
        if unit.code.endswith(b"[]", 0, max(end, 0)) and unit.is_free(end):
            unit.replace(end, end + len(_ALIGNED), b"")
