"""Give CUB's device algorithms what hipCUB's lack: any address as scratch space, any bits, half's limits.

Before: #include <cub/cub.cuh>
    void sum(char* arena, size_t n, int* data) { cub::DeviceScan::InclusiveSum(arena + 4, n, data, 9); }
After: cub_algorithms.h
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.model import Model
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, survey
from hipify.rewrite.small_types import BFLOAT_WORDS, HALF_WORDS, SIGNS_OF_HALVES

_REDUCTIONS = frozenset({b"DeviceReduce", b"DeviceSegmentedReduce"})
_CLASSES = _REDUCTIONS | frozenset(
    b"""DeviceAdjacentDifference DeviceCopy DeviceHistogram DeviceMemcpy DeviceMerge DeviceMergeSort
    DevicePartition DeviceRadixSort DeviceRunLengthEncode DeviceScan DeviceSegmentedRadixSort
    DeviceSegmentedSort DeviceSelect""".split()
)


class RunsCubAlgorithm(Fact, frozen=True):
    is_reduction: bool


class OwnLimitsOfHalf(Fact, frozen=True):
    """It specialises `numeric_limits` for half or bfloat16."""


@survey(*_CLASSES)
def algorithms(model: Model) -> Iterator[Fact]:
    return (RunsCubAlgorithm(word in _REDUCTIONS) for word in model.source.words & _CLASSES)


@survey(b"numeric_limits")
def own_limits(model: Model) -> Iterator[Fact]:
    source = model.source
    for offset in source.find(b"numeric_limits"):
        if not {b"struct", b"class"}.isdisjoint(source.tokens_before(offset, 3)):
            opening = source.next_offset(offset + len(b"numeric_limits"))
            if source.token_after(opening + 1) in HALF_WORDS | BFLOAT_WORDS:
                yield OwnLimitsOfHalf()


@forward()
def supply_mends(unit: Unit) -> None:
    """The headers must come before rocPRIM's, so they also go into each source that reaches such a call."""
    reduces = RunsCubAlgorithm(True) in unit.facts
    if not unit.sees("cub") or not (reduces or RunsCubAlgorithm(False) in unit.facts):
        return
    uses = [use for use in unit.source.find_all(_CLASSES) if not unit.branches.is_hip_only(use[1])]
    if not uses and unit.context.role != "source":
        return
    unit.require("cub_algorithms.h")
    has_halves = any(sign in unit.facts for sign in SIGNS_OF_HALVES)
    if reduces and has_halves and OwnLimitsOfHalf() not in unit.facts:
        unit.require("cub_limits.h")
    for word, offset in uses:
        unit.report(offset, "cub-mended", f"{word.decode()} gets CUB's results through cub_algorithms.h")
