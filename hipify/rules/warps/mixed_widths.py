"""Report hand-written HIP branches that count a wavefront's lanes beside code that now counts 32.

Before:
    #ifdef __HIP_PLATFORM_AMD__
    __device__ int lane() { return __lane_id(); }
    #endif
    __device__ int first(int v) { return __shfl_sync(~0u, v, 0); }
Reports: warp-width-mixed
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.branches import HIP_COMPILER_MACROS
from hipify.cpp.model import Model
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, survey
from hipify.rewrite.warp_calls import COUNT_LANES, INTRINSICS, intrinsic_uses, width_constants

_COUNT_LANES = COUNT_LANES | {b"__lane_id", b"__AMDGCN_WAVEFRONT_SIZE", b"__AMDGCN_WAVEFRONT_SIZE__"}


class UsesCudaWarps(Fact, frozen=True):
    """It counts the lanes of a warp outside branches for HIP."""


@survey(*INTRINSICS, b"warpSize")
def uses_cuda_warps(model: Model) -> Iterator[Fact]:
    offsets = [*(offset for _, offset in intrinsic_uses(model.source)), *model.source.find(b"warpSize")]
    if not all(map(model.branches.is_hip_only, offsets)):
        yield UsesCudaWarps()


@forward(*HIP_COMPILER_MACROS, b"USE_ROCM", b"USE_HIP")
def report(unit: Unit) -> None:
    if unit.settings.warp == "native" or UsesCudaWarps() not in unit.facts:
        return
    offsets = [offset for _, offset in unit.source.find_all(_COUNT_LANES)]
    offsets += width_constants(unit.model, 64)
    first_in_line = {unit.source.position(offset)[0]: offset for offset in sorted(offsets, reverse=True)}
    for offset in filter(unit.branches.is_hip_only, first_in_line.values()):
        message = "this branch for HIP counts a wavefront's lanes, but the translated code counts 32"
        unit.report(offset, "warp-width-mixed", message)
