"""Find kernel launches, also those whose chevrons are split or that are only part of a macro."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hipify.edits import Span

LAUNCH_MACRO = b"hipLaunchKernelGGL"
KERNEL_NAME_MACRO = b"HIP_KERNEL_NAME"
_OPENING = re.compile(rb"<\s*+<\s*+<")
_CLOSING_OR_END = re.compile(rb">\s*+>\s*+>(?!\s*+>)|[();]|<<<")
_REACH = 4096


class Launch(NamedTuple):
    opening: Span
    closing: Span


def find_chevrons(code: bytes, directive_end: Callable[[int], int]) -> Iterator[Launch]:
    """`directive_end` gives the end of the directive that holds an offset, or 0."""
    for opening in _OPENING.finditer(code):
        if closing := _closing(code, opening.end(), directive_end(opening.start()) or opening.end() + _REACH):
            yield Launch(Span(*opening.span()), closing)


def _closing(code: bytes, start: int, end: int) -> Span | None:
    depth = 0
    for match in _CLOSING_OR_END.finditer(code, start, end):
        depth += (match[0] == b"(") - (match[0] == b")")
        if depth < 0 or match[0] in (b";", b"<<<"):
            break
        if depth == 0 and match[0].startswith(b">"):
            return Span(*match.span())
    return None
