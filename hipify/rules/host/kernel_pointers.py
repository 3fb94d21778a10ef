"""CUDA's C++ overloads take a kernel or a device variable itself. HIP's functions take a `const void*`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.edits import Span
from hipify.rewrite import Unit, forward, reverse
from hipify.rules.language.variables import type_names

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
_ALREADY_CAST = rb"(?:\(|\w+_cast\s*<)\s*(?:const\s+)?void\s*(?:const\s*)?\*"


def _arguments(unit: Unit, prefix: bytes, positions: dict[bytes, int]) -> Iterator[Span]:
    for stem, position in positions.items() if not unit.is_c else ():
        for call in unit.calls(prefix + stem):
            if position < len(call.arguments) and unit.source.token_before(call.name.start) != b"cudaError_t":
                yield call.arguments[position]


def _is_void_pointer(unit: Unit, span: Span) -> bool:
    if re.compile(_ALREADY_CAST).match(unit.code, *span) or unit.code[slice(*span)].endswith((b"...", b"__")):
        return True
    return any(name.removeprefix(b"const ") == b"void *" for name in type_names(unit, span))


@forward(*(b"cuda" + stem for stem in _KERNELS | _SYMBOLS))
def cast_to_void_pointers(unit: Unit) -> None:
    for positions, opening in ((_KERNELS, _CAST), (_SYMBOLS, _ADDRESS)):
        for span in _arguments(unit, b"cuda", positions):
            is_parameter = re.compile(rb"(?:const\s+)?\w+\s*\*\s*\w*\Z").match(unit.code, *span)
            if not is_parameter and not _is_void_pointer(unit, span):
                unit.wrap(*span, opening, b")")


@reverse(*(b"hip" + stem for stem in _KERNELS | _SYMBOLS))
def remove_casts(unit: Unit) -> None:
    for positions, opening in ((_KERNELS, _CAST), (_SYMBOLS, _ADDRESS)):
        for start, end in _arguments(unit, b"hip", positions):
            inner = Span(start + len(opening), end - 1)
            is_cast = unit.code.startswith(opening, start) and unit.code[inner.end] == ord(")")
            if is_cast and not _is_void_pointer(unit, inner):
                unit.replace(start, inner.start, b"")
                unit.replace(inner.end, end, b"")
