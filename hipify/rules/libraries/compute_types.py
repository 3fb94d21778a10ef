"""cuBLAS takes a data type in the place of a compute type. hipBLAS does not.

Before: void f() { cublasGemmEx(handle, CUDA_R_32F, algorithm); }
After: (handle, HIPBLAS_COMPUTE_32F, algorithm)
"""

from __future__ import annotations

from hipify.edits import Span
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import support_calls, unwrap

_CALLS = (b"cublasGemmEx", b"cublasGemmBatchedEx", b"cublasGemmStridedBatchedEx")
_PRECISIONS = {
    b"CUDA_%s_%s" % (kind, size): size for kind in (b"R", b"C") for size in b"16F 32F 32I 64F".split()
}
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
        if precision := _PRECISIONS.get(text):
            unit.replace(*argument, b"HIPBLAS_COMPUTE_" + precision)
            unit.report(argument.start, "compute-type", f"{text.decode()} became a compute type")
        elif unit.source.suffix != ".c" and not _is_compute_type(unit, argument):
            unit.wrap(*argument, _CONVERT, b")")
            unit.require("blas.h")
            unit.report(argument.start, "compute-type", "a data type here is converted to a compute type")


def _is_compute_type(unit: Unit, argument: Span) -> bool:
    types = unit.model.types_of(argument)
    is_declared = bool(types) and all(each.is_named(b"cublasComputeType_t") for each in types)
    return is_declared or b"CUBLAS_COMPUTE_" in unit.code[slice(*argument)]


@reverse(b"compute_type")
def drop_conversions(unit: Unit) -> None:
    for call in support_calls(unit, b"compute_type"):
        if unit.code.startswith(_CONVERT, call.name.start):
            unwrap(unit, call)
