"""Cut a file into its declarations at namespace scope, so that each is parsed only if it is asked about."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from hipify.cpp import brackets
from hipify.edits import Span

_END = re.compile(rb"[;{}]")
_NAMESPACE = re.compile(rb'(?:\b(?:inline\s++)?namespace\b[\w:\s]*+|\bextern\s*+" *+"\s*+)\Z')
# A file that is included in a function holds statements.
_GOES_ON = re.compile(rb"\s*+(?:[^\w\s:\[~}]|(?:catch|else|while)\b)")
_LONGEST_HEAD = 256


class Part(NamedTuple):
    """A cut that is left out only makes a part longer, so there is none where there is doubt."""

    start: int
    """Where the declaration before it ends."""
    end: int
    namespaces: tuple[Span, ...] = ()
    """The heads and the closing braces of the namespaces around it."""

    @property
    def ranges(self) -> list[Span]:
        """What the parser has to read, in order."""
        others = (each for each in self.namespaces if not self.start <= each.start < self.end)
        return sorted((*others, Span(self.start, self.end)))


class Parts:
    def __init__(self, text: bytes) -> None:
        """`text` is what the parser reads."""
        self.text = text
        self.all = [part for part in _cut(text) if part.start < part.end] or [Part(0, 0)]
        self._starts = [part.start for part in self.all]

    def at(self, offset: int) -> Part:
        return self.all[max(bisect_right(self._starts, offset) - 1, 0)]


def _cut(text: bytes) -> Iterator[Part]:
    closings = brackets.pairs_of_braces(text)
    start = at = parentheses = 0
    around: tuple[Span, ...] = ()
    while closings is not None and (match := _END.search(text, at)):
        previous, offset, at = at, match.start(), match.end()
        parentheses += text.count(b"(", previous, offset) - text.count(b")", previous, offset)
        if match[0] == b"}":
            yield Part(start, at, around)
            start, around, parentheses = at, around[:-2], 0
            continue
        if match[0] == b"{":
            head = _NAMESPACE.search(text, max(previous, offset - _LONGEST_HEAD), offset)
            if head and not parentheses:
                closing = Span(closings[offset], closings[offset] + 1)
                around += (Span(head.start(), at), closing)
                yield Part(start, at, around)
                start = at
                continue
            at = closings[offset] + 1
            if not brackets.heads_a_body(text[start:offset]):
                continue
        if not parentheses and not _GOES_ON.match(text, at):
            yield Part(start, at, around)
            start = at
    yield Part(start, len(text))
