"""Report hand-written HIP branches that count a wavefront's lanes beside code that now counts 32."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.cpp.branches import HIP_COMPILER_MACROS, Branches
from hipify.cpp.source import Source
from hipify.rewrite import Unit, forward, old_survey
from hipify.rules.warps.intrinsics import INTRINSICS, intrinsic_uses
from hipify.settings import Settings

_TAG = "warps:translated"
_COUNT_LANES = (INTRINSICS - {b"__syncwarp"}) | {
    b"warpSize",
    b"__lane_id",
    b"__AMDGCN_WAVEFRONT_SIZE",
    b"__AMDGCN_WAVEFRONT_SIZE__",
}
_WIDTH_OF_64 = rb"(?i)\b\w{0,40}?(?:warp|wave)\w{0,40}+[ \t=({]+64u?\b"


@old_survey(*INTRINSICS, b"warpSize")
def uses_cuda_warps(source: Source) -> Iterator[str]:
    branches = Branches(source, Settings())
    offsets = [*(offset for _, offset in intrinsic_uses(source)), *source.find(b"warpSize")]
    if not all(branches.is_hip_only(offset) for offset in offsets):
        yield _TAG


@forward(*HIP_COMPILER_MACROS, b"USE_ROCM", b"USE_HIP")
def report(unit: Unit) -> None:
    if unit.settings.warp == "native" or _TAG not in unit.tags:
        return
    offsets = [offset for _, offset in unit.source.find_all(_COUNT_LANES)]
    offsets += [match.start() for match in re.finditer(_WIDTH_OF_64, unit.code)]
    first_in_line = {unit.source.position(offset)[0]: offset for offset in sorted(offsets, reverse=True)}
    for offset in first_in_line.values():
        if unit.branches.is_hip_only(offset):
            message = "this branch for HIP counts a wavefront's lanes, but the translated code counts 32"
            unit.report(offset, "warp-width-mixed", message)
