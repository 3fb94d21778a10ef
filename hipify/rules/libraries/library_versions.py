"""A library's version macro also tells whether its header was included. The tables give it its value.

Before:
    #include <cublas_v2.h>
    #ifdef CUBLAS_VERSION
    #endif
After: #ifdef HIPBLAS_H
"""

from __future__ import annotations

from hipify.facts import UsesLibrary
from hipify.rewrite import Unit, forward
from hipify.tables.files import read_rows

_MACROS = (
    *(b"CU%s_VERSION" % name for name in (b"B", b"BLAS", b"DNN", b"FFT", b"RAND", b"SOLVER", b"SPARSE")),
    *(b"CU%s_VER_MAJOR" % name for name in (b"BLAS", b"FFT", b"RAND", b"SOLVER", b"SPARSE")),
    b"CUDNN_MAJOR",
    b"CUB_MAJOR_VERSION",
)


@forward(*_MACROS, on_hip=True)
def keep_tests_of_presence(unit: Unit) -> None:
    for offset in unit.uses(*_MACROS):
        word = unit.source.word_at(offset)
        row = unit.names.get(word)
        directive = unit.source.directive_at(offset)
        if not row or not row.emulated or not directive or directive.keyword == b"define":
            continue
        if UsesLibrary(row.library) not in unit.facts and unit.context.role == "source":
            unit.claim(offset)  # Nothing includes the library, so the macro stays undefined, as it was.
        elif unit.source.is_tested_for_presence(offset):
            if guard := _guard_of(row.library):
                unit.rename(offset, guard)
        else:
            message = f"{row.cuda} has no meaning on AMD and now reads a value that library_versions.h states"
            unit.report(offset, "stated-version", message)


def _guard_of(library: str) -> bytes:
    rows = read_rows("guards.tsv", 4)
    return next((hip.encode() for _, hip, owner, flags in rows if owner == library and not flags), b"")
