"""A branch for `__CUDACC__` can count on the runtime's header. hipcc takes it in C++ files that lack that."""

from __future__ import annotations

import re

from hipify.rewrite import Unit, forward
from hipify.rules.language.vector_types import VECTORS

_COMPILER_MACROS = (b"__CUDACC__", b"__NVCC__")
_FOR_NVCC = rb"[^!]*(?:__CUDACC__|__NVCC__)"
_FROM_THE_RUNTIME = frozenset(
    [*VECTORS, *b"dim3 threadIdx blockIdx __forceinline__ __align__ __launch_bounds__".split()]
) | {b"cudaError_t", b"cudaStream_t"}


@forward(*_COMPILER_MACROS)
def supply_runtime(unit: Unit) -> None:
    source = unit.source
    if source.suffix in (".cu", ".cuh") or any(unit.headers.get(each.name) for each in source.includes):
        return
    for _, offset in source.find_all(_FROM_THE_RUNTIME):
        conditions = [branch.condition for branch in source.conditionals.enclosing(offset)]
        if any(re.match(_FOR_NVCC, each) for each in conditions) and unit.is_open(offset):
            unit.require("implicit_runtime.h")
            return
