"""gcc and g++ can read CUDA's headers. Supply what they need to read ROCm's.

Before (a.c): #include <curand.h>
After: from_c.h

Before (a.cpp):
    #include <cuda_runtime.h>
    struct __align__(16) Probe { float x; };
After: host_qualifiers.h
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.model import Model
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, survey
from hipify.rewrite.host_headers import NOT_NVCC, HostSource, host_readers, supply_for_host
from hipify.rewrite.includes import vendor_row

_LANGUAGES = {".c": "c", **dict.fromkeys([".cc", ".cp", ".cpp", ".cxx", ".c++"], "c++")}
_QUALIFIERS = frozenset(b"__align__ __builtin_align__ __launch_bounds__ __managed__ __noinline__".split())


@survey(b"include")
def find_host_sources(model: Model) -> Iterator[Fact]:
    if model.source.suffix in _LANGUAGES:
        yield HostSource(_LANGUAGES[model.source.suffix])


@forward(b"include")
def supply_for_headers(unit: Unit) -> None:
    for include in unit.source.includes if host_readers(unit) else ():
        if (row := vendor_row(unit, include)) and unit.is_open(include.directive.start):
            supply_for_host(unit, row.hip, include)


@forward(*_QUALIFIERS)
def supply_qualifiers(unit: Unit) -> None:
    source = unit.source
    if not host_readers(unit) or not (unit.sees("runtime") or unit.sees("device")):
        return
    for word, offset in source.find_all(_QUALIFIERS):
        is_unread = unit.preprocessor.is_skipped_given(offset, NOT_NVCC)
        if source.is_code(offset) and not is_unread and not unit.preprocessor.is_macro(word):
            unit.require("host_qualifiers.h")
