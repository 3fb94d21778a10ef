"""cuBLAS takes a data type in the place of a compute type. hipBLAS does not."""

from __future__ import annotations

import re

from hipify.edits import Span
from hipify.rewrite import Unit, forward, reverse

_CALLS = (b"cublasGemmEx", b"cublasGemmBatchedEx", b"cublasGemmStridedBatchedEx")
_PRECISIONS = rb"CUDA_[RC]_(16F|32F|32I|64F)"
_CONVERT = b"hipify::compute_type("


@forward(*_CALLS)
def convert_compute_types(unit: Unit) -> None:
    if unit.settings.roc:
        return
    for call in unit.calls(*_CALLS):
        if len(call.arguments) < 2:
            continue
        argument = call.arguments[-2]
        text = unit.code[slice(*argument)]
        if precision := re.fullmatch(_PRECISIONS, text):
            unit.replace(*argument, b"HIPBLAS_COMPUTE_" + precision[1])
            unit.report(argument.start, "compute-type", f"{text.decode()} became a compute type")
        elif unit.source.suffix != ".c" and not _is_compute_type(unit, argument):
            unit.wrap(*argument, _CONVERT, b")")
            unit.require("blas.h")
            unit.report(argument.start, "compute-type", "a data type here is converted to a compute type")


def _is_compute_type(unit: Unit, argument: Span) -> bool:
    text = unit.code[slice(*argument)]
    if known := unit.type_of(argument):
        return "cublasComputeType_t" in known.names
    name = re.escape(text)
    is_declared = re.search(rb"cublasComputeType_t\b[\s&]*(?:const\s+)?%s\b" % name, unit.code)
    is_also_data_type = re.search(rb"DataType(?:_t)?\b[\s&]*(?:const\s+)?%s\b" % name, unit.code)
    return b"CUBLAS_COMPUTE_" in text or bool(is_declared and not is_also_data_type)


@reverse(b"compute_type")
def drop_conversions(unit: Unit) -> None:
    for offset in unit.source.find(b"compute_type"):
        start = offset - len(b"hipify::")
        if unit.code.startswith(_CONVERT, max(start, 0)) and (call := unit.syntax.call(offset)):
            unit.replace(start, call.opening + 1, b"")
            unit.replace(call.closing, call.closing + 1, b"")
