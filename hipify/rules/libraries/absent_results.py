"""A comparison with an error code that ROCm lacks is simply false.

Before: bool f(cudaError_t e) { return e == cudaErrorSyncDepthExceeded; }
After: e == HIPIFY_NEVER_RETURNED(cudaErrorSyncDepthExceeded)
"""

from __future__ import annotations

import re

from hipify.rewrite import Unit, forward, reverse

_WRAPPER = b"HIPIFY_NEVER_RETURNED"
_RESULT = r"(?:cudaError|CUDA_ERROR_|NVRTC_ERROR_|CU(?:DNN|SOLVER)_STATUS_)\w+|CUFFT_\w+_(?:ERROR|FAILURE)"
_COMPARISONS = (b"==", b"!=")


@forward(on_hip=True)
def compare_with_absent_results(unit: Unit) -> None:
    rows = map(unit.names.get, unit.source.present(unit.names.words))
    absent = {row.cuda.encode() for row in rows if row and not row.hip and re.fullmatch(_RESULT, row.cuda)}
    for word, offset in unit.uses_of(absent):
        row, end = unit.names.get(word), offset + len(word)
        if unit.code.endswith(_WRAPPER + b"(", 0, offset):
            unit.claim(offset)
        elif row and _is_compared(unit, offset, end):
            unit.replace(offset, end, b"%s(%s)" % (_WRAPPER, word))
            unit.require("absent_results.h")
            unit.report(offset, "absent-result", f"ROCm never returns {row.cuda}, so nothing equals it")


def _is_compared(unit: Unit, start: int, end: int) -> bool:
    before, after = unit.source.previous_end(start), unit.source.next_offset(end)
    return unit.code.endswith(_COMPARISONS, 0, before) or unit.code.startswith(_COMPARISONS, after)


@reverse(_WRAPPER)
def unwrap_absent_results(unit: Unit) -> None:
    for call in unit.calls(_WRAPPER):
        unit.replace(*call.span, unit.text[call.opening + 1 : call.closing])
