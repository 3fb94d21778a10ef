"""Splice edits into the original bytes, once."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum, auto
from operator import attrgetter
from typing import NamedTuple

_PLACE = attrgetter("start", "end", "slot", "nesting")


class Slot(IntEnum):
    """The order of the insertions at one offset."""

    FIRST_LINE = auto()
    PROLOGUE = auto()
    SPECIFIER = auto()
    STATEMENT = auto()
    """What starts a statement or a block."""
    CLOSING = auto()
    AFTER_CLOSING = auto()
    PLAIN = auto()
    OPENING = auto()
    SEPARATOR = auto()
    LINE_NUMBER = auto()


class Span(NamedTuple):
    """Byte offsets, the end excluded."""

    start: int
    end: int


class Edit(NamedTuple):
    """Put `text` in place of the bytes from `start` to `end`. An empty range inserts."""

    start: int
    end: int
    text: bytes
    slot: Slot = Slot.PLAIN
    nesting: int = 0


class OverlapError(Exception):
    """Two edits claim the same bytes, which is a fault in a rule."""

    def __init__(self, offset: int) -> None:
        super().__init__(f"two edits overlap at byte {offset}")
        self.offset = offset


def wrapping(start: int, end: int, before: bytes, after: bytes) -> tuple[Edit, Edit]:
    """Insertions around a range, ordered so that wrappings nest and neighbours stay apart."""
    return Edit(start, start, before, Slot.OPENING, start - end), Edit(
        end, end, after, Slot.CLOSING, end - start
    )


def splice(data: bytes, edits: Iterable[Edit]) -> bytes:
    view = memoryview(data)
    pieces: list[bytes | memoryview] = []
    done = 0
    for start, end, text, _, _ in sorted(edits, key=_PLACE):
        if start < done:
            raise OverlapError(start)
        pieces += (view[done:start], text)
        done = end
    return b"".join([*pieces, view[done:]]) if pieces else data
