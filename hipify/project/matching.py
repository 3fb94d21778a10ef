"""Match the lines of two versions of a long file, where difflib would take quadratic time."""

from __future__ import annotations

import difflib
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

_MOST_FOR_DIFFLIB = 1000


class LineMatcher(difflib.SequenceMatcher[bytes]):
    """Splits a long file at its anchors, and lets difflib match what lies between them."""

    def __init__(self, old: Sequence[bytes], new: Sequence[bytes]) -> None:
        super().__init__(None, old, new)
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[difflib.Match]:
        old, new = self._old, self._new
        if max(len(old), len(new)) <= _MOST_FOR_DIFFLIB:
            return super().get_matching_blocks()
        blocks: list[difflib.Match] = []
        for left, right in _equal_lines(old, new):
            last = blocks[-1] if blocks else None
            if last and (last.a + last.size, last.b + last.size) == (left, right):
                blocks[-1] = difflib.Match(last.a, last.b, last.size + 1)
            else:
                blocks.append(difflib.Match(left, right, 1))
        return [*blocks, difflib.Match(len(old), len(new), 0)]


def anchors(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The longest run, in order on both sides, of the lines that each side has exactly once."""
    in_old, in_new = Counter(old), Counter(new)
    places = {line: index for index, line in enumerate(new) if in_new[line] == 1 and in_old[line] == 1}
    candidates = [(index, places[line]) for index, line in enumerate(old) if line in places]
    run_ends: list[int] = []
    run_lengths = []
    for _, place in candidates:
        length = bisect_left(run_ends, place)
        run_ends[length : length + 1] = [place]
        run_lengths.append(length)
    run: list[tuple[int, int]] = []
    for candidate, length in zip(reversed(candidates), reversed(run_lengths), strict=True):
        if length == len(run_ends) - len(run) - 1:
            run.append(candidate)
    return run[::-1]


def _equal_lines(old: Sequence[bytes], new: Sequence[bytes]) -> Iterator[tuple[int, int]]:
    left = right = 0
    for old_anchor, new_anchor in (*anchors(old, new), (len(old), len(new))):
        if left < old_anchor and right < new_anchor:
            gap = _equal_in_gap(old[left:old_anchor], new[right:new_anchor])
            yield from ((left + a, right + b) for a, b in gap)
        if old_anchor < len(old):
            yield old_anchor, new_anchor
        left, right = old_anchor + 1, new_anchor + 1


def _equal_in_gap(old: Sequence[bytes], new: Sequence[bytes]) -> Iterator[tuple[int, int]]:
    if max(len(old), len(new)) <= _MOST_FOR_DIFFLIB // 5:
        for a, b, size in difflib.SequenceMatcher(None, old, new).get_matching_blocks():
            yield from zip(range(a, a + size), range(b, b + size), strict=True)
        return
    # Translation adds lines near the top and changes the others where they stand.
    from_end = range(min(len(old), len(new)), 0, -1)
    yield from ((len(old) - back, len(new) - back) for back in from_end if old[-back] == new[-back])
