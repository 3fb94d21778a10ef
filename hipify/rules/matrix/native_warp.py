"""wmma's fragments belong to 32 lanes, also where a warp has been made as wide as the wavefront.

Before (warp = "native"): #include <mma.h>
Reports: tensor-cores
"""

from __future__ import annotations

from hipify.rewrite import Phase, Unit, forward


@forward(b"include", phase=Phase.CLAIM)
def report_fragments_in_wide_warps(unit: Unit) -> None:
    for include in unit.source.includes if unit.settings.warp == "native" else ():
        if include.name == "mma.h" and include.name not in unit.context.local_includes:
            message = "a fragment has 32 lanes, but warps now have the wavefront's width"
            unit.report(include.span.start, "tensor-cores", message)
