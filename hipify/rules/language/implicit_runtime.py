"""A branch for `__CUDACC__` can count on the runtime's header. hipcc takes it in C++ files that lack that.

Before (shared.h):
    #ifdef __CUDACC__
    float4 corner();
    #endif
After: implicit_runtime.h
"""

from __future__ import annotations

from hipify.cpp.types import vectors
from hipify.rewrite import Unit, forward

_COMPILER_MACROS = (b"__CUDACC__", b"__NVCC__")
_FROM_THE_RUNTIME = frozenset(
    b"dim3 threadIdx blockIdx __forceinline__ __align__ __launch_bounds__ cudaError_t cudaStream_t".split()
)


@forward(*_COMPILER_MACROS)
def supply_runtime(unit: Unit) -> None:
    source = unit.source
    if source.suffix in (".cu", ".cuh") or any(unit.headers.get(each.name) for each in source.includes):
        return
    without_nvcc = dict.fromkeys(_COMPILER_MACROS)
    for _, offset in source.find_all(_FROM_THE_RUNTIME | vectors().keys()):
        if unit.is_open(offset) and unit.preprocessor.is_skipped_given(offset, without_nvcc):
            unit.require("implicit_runtime.h")
            return
