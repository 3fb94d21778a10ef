"""A set of offsets, kept as sorted ranges."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from hipify.edits import Span


class Ranges:
    """Ranges that touch or overlap become one."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._spans: list[Span] = []
        for span in sorted(spans):
            if self._spans and span.start <= self._spans[-1].end:
                self._spans[-1] = Span(self._spans[-1].start, max(span.end, self._spans[-1].end))
            else:
                self._spans.append(span)
        self._starts = [span.start for span in self._spans]

    def __contains__(self, offset: int) -> bool:
        index = bisect_right(self._starts, offset) - 1
        return index >= 0 and offset < self._spans[index].end

    def around(self, offset: int) -> Span | None:
        return self._spans[bisect_right(self._starts, offset) - 1] if offset in self else None

    def end_before(self, offset: int) -> int:
        """Of the last range that starts before `offset`, or 0."""
        index = bisect_right(self._starts, offset - 1)
        return self._spans[index - 1].end if index else 0

    def overlaps(self, start: int, end: int) -> bool:
        index = bisect_right(self._starts, end - 1) - 1
        return index >= 0 and start < self._spans[index].end

    def __iter__(self) -> Iterator[Span]:
        return iter(self._spans)
