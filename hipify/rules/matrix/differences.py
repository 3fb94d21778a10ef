"""Say at the include of mma.h where wmma can differ from CUDA's.

Before (warp = "native"): #include <mma.h>
Reports: tensor-cores
"""

from __future__ import annotations

from hipify.facts import Includes
from hipify.rewrite import Phase, Unit, forward


@forward(b"include", phase=Phase.CLAIM)
def report_differences(unit: Unit) -> None:
    if Includes("mma.h") not in unit.facts or "mma.h" in unit.context.local_includes:
        return
    for offset in (each.span.start for each in unit.source.includes if each.name == "mma.h"):
        unit.report(
            offset, "matrix-subnormals", "on gfx90a products of halves take subnormal inputs for zero"
        )
        if unit.settings.warp == "native":
            message = "a fragment has 32 lanes, but warps now have the wavefront's width"
            unit.report(offset, "tensor-cores", message)
