"""Libraries that are only headers, and count on nvcc or on needing no link.

Before: #include <nvtx3/nvToolsExt.h>
After: nvtx_loader.h

Before: #include <glm/vec3.hpp>
After: hipify_support/glm.h
"""

from __future__ import annotations

from hipify.rewrite import Unit, forward
from hipify.rewrite.includes import support_lines, support_name, vendor_row

_BEFORE_GLM = {"glm.h": ("glm/",), "glm_pointers.h": ("glm/gtc/type_ptr.hpp", "glm/ext.hpp")}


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
    is_told = b"HIPIFY_GLM_H" in unit.source.words or "glm.h" in map(support_name, includes)
    if not unit.is_compiled_by_nvcc or is_told:
        return
    # The build may find an installed GLM before the project's own copy.
    installed = [each for each in includes if not each.quoted or each.name not in unit.context.local_includes]
    present: set[str] = set()
    for header, names in _BEFORE_GLM.items():
        first = next((each.directive.start for each in installed if each.name.startswith(names)), None)
        if first is not None and unit.is_open(first):
            lines = support_lines(unit, [header], present)
            unit.insert(first, b"".join(line + unit.source.newline for line in lines))
            present.add(header)
