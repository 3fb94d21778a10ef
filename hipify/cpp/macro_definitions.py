"""Read the function-like macros that build names with `##`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify.cpp.source import Source

_HEAD = rb"(\w+)(?:\(([^)]*)\))?"
_CHAIN = rb"\b\w++(?:\s*+##\s*+\w++)+"


class Paste(NamedTuple):
    """One `a ## b ## c`. A piece is literal text, or the index of a parameter."""

    macro: str
    pieces: tuple[str | int, ...]
    offsets: tuple[int, ...] = ()

    def spelled(self, arguments: list[str]) -> list[str] | None:
        """The pieces with the arguments of an invocation filled in."""
        if any(isinstance(piece, int) and piece >= len(arguments) for piece in self.pieces):
            return None
        return [arguments[piece] if isinstance(piece, int) else piece for piece in self.pieces]


def find_pastes(source: Source) -> Iterator[Paste]:
    code = source.code
    if b"##" not in code:
        return
    for directive in source.directives:
        if directive.keyword != b"define" or code.find(b"##", directive.rest, directive.end) < 0:
            continue
        head = re.compile(_HEAD).match(code, directive.rest, directive.end)
        if head is None:
            continue
        parameters = [name.strip() for name in (head[2] or b"").split(b",")]
        for chain in re.compile(_CHAIN).finditer(code, head.end(), directive.end):
            words = list(re.compile(rb"\w+").finditer(code, *chain.span()))
            pieces = (
                parameters.index(word[0]) if word[0] in parameters else word[0].decode() for word in words
            )
            yield Paste(head[1].decode(), tuple(pieces), tuple(word.start() for word in words))
