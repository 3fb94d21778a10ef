"""In CUDA, threadIdx is a uint3, and uint3 and dim3 convert to each other. In HIP neither holds."""

from __future__ import annotations

import re

from hipify.cpp.launches import find_launches
from hipify.edits import Span
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import support_calls, unwrap
from hipify.rules.language.variables import type_names, variable_at

_INDICES = (b"threadIdx", b"blockIdx")
_SIZES = (b"blockDim", b"gridDim")
_INITIALISED = rb"\b(uint3|dim3)\s+\w+\s*[=({]\s*(\w+(?:\([^();]*\))?)\s*[;,)}]"
_WRAPPER = b"hipify::whole("


@forward(*_INDICES)
def convert_whole_indices(unit: Unit) -> None:
    for match in re.finditer(rb"Idx(?=\s*+(?:[,;}]|\)(?!\s*\.)))", unit.code):
        word = unit.source.token_before(match.end())
        offset = match.end() - len(word)
        if word not in _INDICES or unit.source.token_before(offset) not in (
            b"(",
            b",",
            b"=",
            b"{",
            b"return",
        ):
            continue
        if (
            unit.in_device_code(offset)
            and not variable_at(unit.source, offset)
            and not _is_macro_argument(unit, offset)
        ):
            _convert(unit, Span(offset, match.end()))


def _is_macro_argument(unit: Unit, offset: int) -> bool:
    """A macro may paste or stringise the name."""
    callee = re.search(rb"\b([A-Z_][A-Z\d_]+)\s*\([^()]*\Z", unit.code[max(0, offset - 200) : offset])
    return callee is not None


@forward(b"uint3")
def convert_between_uint3_and_dim3(unit: Unit) -> None:
    for match in re.finditer(_INITIALISED, unit.code):
        other = b"dim3" if match[1] == b"uint3" else b"uint3"
        is_size = match[1] == b"uint3" and match[2] in _SIZES
        if is_size or _is_a(unit, Span(*match.span(2)), other):
            _convert(unit, Span(*match.span(2)))
    for launch in find_launches(unit.source):
        for span in unit.syntax.arguments(launch.opening.end, launch.closing.start)[:2]:
            if _is_a(unit, span, b"uint3"):
                _convert(unit, span)


def _is_a(unit: Unit, span: Span, name: bytes) -> bool:
    return unit.code.startswith((name + b"(", b"make_" + name + b"("), *span) or name in type_names(
        unit, span
    )


def _convert(unit: Unit, span: Span) -> None:
    if unit.is_open(span.start) and not unit.code.endswith(_WRAPPER, 0, span.start):
        unit.wrap(*span, _WRAPPER, b")")
        unit.require("vectors.h")


@reverse(b"whole")
def restore_indices(unit: Unit) -> None:
    for call in support_calls(unit, b"whole"):
        if unit.code.startswith(_WRAPPER, call.name.start):
            unwrap(unit, call)
