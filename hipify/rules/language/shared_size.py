"""Report kernels that need more shared memory than an AMD GPU gives a block.

Before: __global__ void k() { __shared__ float4 tile[64][128]; }
Reports: shared-memory-too-large
"""

from __future__ import annotations

from collections import Counter

from hipify.cpp.expressions import size_of
from hipify.rewrite import Unit, forward
from hipify.rewrite.variables import shared_variables

_LIMIT = 64 * 1024


@forward()
def report_static_size(unit: Unit) -> None:
    totals: Counter[tuple[object, object]] = Counter()
    for offset, _, _, declaration in shared_variables(unit):
        size = min((size_of(each) or 0 for each in unit.model.types_declared(declaration)), default=0)
        function = unit.model.function_at(offset)
        place = function.node if function else declaration, unit.source.conditionals.branch_at(offset)
        totals[place] += size
        _check_size(unit, offset, totals[place] if size else 0)


@forward(b"cudaFuncAttributeMaxDynamicSharedMemorySize", b"CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES")
def report_requested_size(unit: Unit) -> None:
    for call in unit.calls(b"cudaFuncSetAttribute", b"cuFuncSetAttribute"):
        if len(call.arguments) == 3 and b"dynamic" in unit.code[slice(*call.arguments[1])].lower():
            size = unit.model.value_of(call.arguments[2])
            if size is None:
                message = f"this fails on AMD GPUs if it asks for more than {_LIMIT} bytes of shared memory"
                unit.suspect(call.name.start, "shared-memory-too-large", message)
            _check_size(unit, call.name.start, size or 0)
    for launch in unit.source.launches:
        for span in unit.syntax.arguments(launch.opening.end, launch.closing.start)[2:3]:
            _check_size(unit, span.start, unit.model.value_of(span) or 0)


def _check_size(unit: Unit, offset: int, size: int) -> None:
    if size > _LIMIT:
        message = f"{size} bytes of shared memory are more than the {_LIMIT} that a block has on AMD GPUs"
        unit.report(offset, "shared-memory-too-large", message)
