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
from functools import cache

from hipify.cpp.model import Model
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, survey
from hipify.rewrite.includes import vendor_row
from hipify.tables.files import read_rows

_LANGUAGES = {".c": "c", **dict.fromkeys([".cc", ".cp", ".cpp", ".cxx", ".c++"], "c++")}
_QUALIFIERS = frozenset(b"__align__ __builtin_align__ __launch_bounds__ __managed__ __noinline__".split())


class HostSource(Fact, frozen=True):
    language: str


@survey(b"include")
def find_host_sources(model: Model) -> Iterator[Fact]:
    if model.source.suffix in _LANGUAGES:
        yield HostSource(_LANGUAGES[model.source.suffix])


@cache
def _needs() -> dict[tuple[str, str], str]:
    return {
        (header, reader): support for header, reader, support in read_rows("language/host_headers.tsv", 3)
    }


def _readers(unit: Unit) -> list[str]:
    return [each for each in ("c", "c++") if HostSource(each) in unit.facts]


@forward(b"include")
def supply_for_headers(unit: Unit) -> None:
    for reader in _readers(unit):
        for include in unit.source.includes:
            row, start = vendor_row(unit, include), include.directive.start
            if not row or (row.hip, reader) not in _needs() or not unit.is_open(start):
                continue
            hidden = {b"__CUDACC__": None, b"__NVCC__": None} | (
                {b"__cplusplus": None} if reader == "c" else {}
            )
            if unit.preprocessor.is_skipped_given(start, hidden):
                continue
            if support := _needs()[row.hip, reader]:
                unit.require(support)
            else:
                unit.report(include.span.start, "header-not-c", f"{row.hip} cannot be included from C")


@forward(*_QUALIFIERS)
def supply_qualifiers(unit: Unit) -> None:
    source = unit.source
    if not _readers(unit) or not (unit.sees("runtime") or unit.sees("device")):
        return
    for word, offset in source.find_all(_QUALIFIERS):
        is_unread = unit.preprocessor.is_skipped_given(offset, {b"__CUDACC__": None, b"__NVCC__": None})
        if source.is_code(offset) and not is_unread and not unit.preprocessor.is_macro(word):
            unit.require("host_qualifiers.h")
