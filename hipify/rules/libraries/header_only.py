"""Libraries that are only headers, and count on nvcc or on needing no link.

Before: #include <nvtx3/nvToolsExt.h>
After: nvtx_loader.h

Before: #include <glm/vec3.hpp>
After: hipify_support/glm.h
"""

from __future__ import annotations

from hipify.rewrite import Unit, forward
from hipify.rewrite.includes import support_lines, support_name, vendor_row


@forward(b"include")
def load_roctx(unit: Unit) -> None:
    """An include need not spell the folder `nvtx3`."""
    for include in unit.source.includes:
        row = vendor_row(unit, include)
        if row and row.hip and row.library == "nvtx" and unit.is_open(include.directive.start):
            unit.require("nvtx_loader.h")


@forward(b"include")
def tell_glm_of_the_device(unit: Unit) -> None:
    """The header goes next to GLM's, since the project may set GLM's options first."""
    includes = unit.source.includes
    if not unit.is_compiled_by_nvcc or "glm.h" in map(support_name, includes):
        return
    # The build may find an installed GLM before the project's own copy.
    installed = (each for each in includes if not each.quoted or each.name not in unit.context.local_includes)
    first = next((each.directive.start for each in installed if each.name.startswith("glm/")), None)
    if first is not None and unit.is_open(first) and b"HIPIFY_GLM_H" not in unit.source.words:
        lines = support_lines(unit, ["glm.h"], set())
        unit.insert(first, b"".join(line + unit.source.newline for line in lines))
