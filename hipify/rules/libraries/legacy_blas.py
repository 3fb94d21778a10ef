"""Report calls in the form of `cublas.h`, which has no handles and takes letters for operations.

Before:
    #include <cublas.h>
    void f(float* x) { cublasSscal(8, 2.f, x, 1); }
Reports: legacy-cublas
"""

from __future__ import annotations

import re

from hipify.facts import Includes
from hipify.rewrite import Unit, forward

_ROUTINE = rb"cublas(?:[SDCZ]|I[sdcz])[a-z][a-z0-9]+"
_SIGNS_OF_HANDLES = frozenset({b"cublasHandle_t", b"cublasCreate", b"cublasCreate_v2"})


@forward()
def report_calls_without_handle(unit: Unit) -> None:
    if Includes("cublas.h") not in unit.facts or Includes("cublas_v2.h") in unit.facts:
        return
    if not _SIGNS_OF_HANDLES.isdisjoint(unit.source.words):
        return
    routines = {word for word in unit.source.words & unit.names.words if re.fullmatch(_ROUTINE, word)}
    for word, offset in unit.uses_of(routines):
        unit.report(offset, "legacy-cublas", f"{word.decode()} has no handle here, and hipBLAS needs one")
