"""Splice edits into the original bytes, once."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

_PLACE = attrgetter("start", "end", "order")


class Span(NamedTuple):
    """Byte offsets, the end excluded."""

    start: int
    end: int


class Edit(NamedTuple):
    """Put `text` in place of the bytes from `start` to `end`. An empty range inserts."""

    start: int
    end: int
    text: bytes
    order: float = 0
    """Sorts the insertions at one offset, lowest first."""


class OverlapError(Exception):
    """Two edits claim the same bytes, which is a fault in a rule."""

    def __init__(self, offset: int) -> None:
        super().__init__(f"two edits overlap at byte {offset}")
        self.offset = offset


def wrapping(start: int, end: int, before: bytes, after: bytes) -> tuple[Edit, Edit]:
    """Insertions around a range, ordered so that wrappings nest and neighbours stay apart."""
    closeness = 1 / (end - start + 1)
    return Edit(start, start, before, closeness), Edit(end, end, after, -closeness)


def splice(data: bytes, edits: Iterable[Edit]) -> bytes:
    view = memoryview(data)
    pieces: list[bytes | memoryview] = []
    done = 0
    for start, end, text, _ in sorted(edits, key=_PLACE):
        if start < done:
            raise OverlapError(start)
        pieces += (view[done:start], text)
        done = end
    return b"".join([*pieces, view[done:]]) if pieces else data
