"""The helpers in blas.h are written on hipBLAS, so they do not serve a translation to rocBLAS.

Before (roc = true): void f() { cublasSgemmEx(handle); }
Reports: unsupported-name
"""

from __future__ import annotations

from hipify.rewrite import Unit, forward


@forward(on_hip=True)
def report_helpers_on_hipblas(unit: Unit) -> None:
    if not unit.settings.roc:
        return
    rows = (unit.names.get(word) for word in unit.source.words & unit.names.words)
    for word, offset in unit.uses_of({row.cuda.encode() for row in rows if row and row.support == "blas.h"}):
        unit.claim(offset)
        unit.report(
            offset, "unsupported-name", f"{word.decode()} is translated for hipBLAS only, not for rocBLAS"
        )
