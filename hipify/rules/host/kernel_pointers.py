"""CUDA's C++ overloads take a kernel or a device variable itself. HIP's functions take a `const void*`.

Before: void f() { cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferL1); }
After: (reinterpret_cast<const void*>(kernel),
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.types import POINTER
from hipify.edits import Span
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import keep_only, wrapped_in

# After `cuda` or `hip`, with the argument's position.
_KERNELS = {
    b"FuncGetAttributes": 1,
    b"FuncSetAttribute": 0,
    b"FuncSetCacheConfig": 0,
    b"FuncSetSharedMemConfig": 0,
    b"LaunchKernel": 0,
}
_SYMBOLS = {
    b"GraphAddMemcpyNodeToSymbol": 4,
    b"GraphAddMemcpyNodeFromSymbol": 5,
    b"GraphMemcpyNodeSetParamsToSymbol": 1,
    b"GraphMemcpyNodeSetParamsFromSymbol": 2,
    b"GraphExecMemcpyNodeSetParamsToSymbol": 2,
    b"GraphExecMemcpyNodeSetParamsFromSymbol": 3,
}
_CAST = b"reinterpret_cast<const void*>("
_ADDRESS = b"static_cast<const void*>(&"


def _arguments(unit: Unit, prefix: bytes, positions: dict[bytes, int]) -> Iterator[Span]:
    for stem, position in positions.items() if not unit.is_c else ():
        for call in unit.calls(prefix + stem):
            if position < len(call.arguments):
                yield call.arguments[position]


def _is_void_pointer(unit: Unit, span: Span) -> bool:
    found = unit.model.type_of(span)
    return unit.code.endswith((b"...", b"__"), *span) or bool(
        found and (found.name, found.layers) == (b"void", (POINTER,))
    )


@forward(*(b"cuda" + stem for stem in _KERNELS | _SYMBOLS))
def cast_to_void_pointers(unit: Unit) -> None:
    for positions, opening in ((_KERNELS, _CAST), (_SYMBOLS, _ADDRESS)):
        for span in _arguments(unit, b"cuda", positions):
            if not _is_void_pointer(unit, span):
                unit.wrap(*span, opening, b")")


@reverse(b"hipifyFuncGetAttributes", *(b"hip" + stem for stem in _KERNELS | _SYMBOLS))
def remove_casts(unit: Unit) -> None:
    for positions, opening in ((_KERNELS, _CAST), (_SYMBOLS, _ADDRESS)):
        for span in (*_arguments(unit, b"hip", positions), *_arguments(unit, b"hipify", positions)):
            if (inner := wrapped_in(unit, span, opening)) and not _is_void_pointer(unit, inner):
                keep_only(unit, span, inner)
