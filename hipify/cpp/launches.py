"""Find kernel launches, also those whose chevrons are split or that are only part of a macro."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify.cpp.source import Source
from hipify.edits import Span

LAUNCH_MACRO = b"hipLaunchKernelGGL"
KERNEL_NAME_MACRO = b"HIP_KERNEL_NAME"
_OPENING = re.compile(rb"<\s*+<\s*+<")
_CLOSING_OR_END = re.compile(rb">\s*+>\s*+>(?!\s*+>)|[();]|<<<")
_REACH = 4096


class Launch(NamedTuple):
    opening: Span
    closing: Span


def find_launches(source: Source) -> list[Launch]:
    if find_launches not in source.memo:
        source.memo[find_launches] = list(_launches(source))
    return list(source.memo[find_launches])


def _launches(source: Source) -> Iterator[Launch]:
    for opening in _OPENING.finditer(source.code):
        if source.token_before(opening.start()) != b"operator" and (
            closing := _closing(source, opening.end())
        ):
            yield Launch(Span(*opening.span()), closing)


def _closing(source: Source, start: int) -> Span | None:
    directive = source.directive_at(start - 1)
    depth = 0
    for match in _CLOSING_OR_END.finditer(source.code, start, directive.end if directive else start + _REACH):
        depth += (match[0] == b"(") - (match[0] == b")")
        if depth < 0 or match[0] in (b";", b"<<<"):
            break
        if depth == 0 and match[0].startswith(b">"):
            return Span(*match.span())
    return None
