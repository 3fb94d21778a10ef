"""Pair each line of a source with the line of its translation that it became.

Equal lines are matched first, and the lines between them are paired by their words.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from hipify.project.matching import LineMatcher

Pair = tuple[int | None, int | None]
"""An index into the old lines and one into the new. None stands opposite an added or a removed line."""

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+|\S")
_LOOK_AHEAD = 32


def align(old: Sequence[str], new: Sequence[str]) -> list[Pair]:
    pairs: list[Pair] = []
    for kind, old_start, old_end, new_start, new_end in LineMatcher(old, new).get_opcodes():
        olds, news = range(old_start, old_end), range(new_start, new_end)
        pairs += zip(olds, news, strict=True) if kind == "equal" else _pair_gap(old, new, olds, news)
    return pairs


def _pair_gap(old: Sequence[str], new: Sequence[str], olds: range, news: range) -> Iterator[Pair]:
    if len(olds) <= len(news):
        return _spread(old, new, olds, news)
    return ((left, right) for right, left in _spread(new, old, news, olds))


def _spread(short: Sequence[str], long: Sequence[str], shorts: range, longs: range) -> Iterator[Pair]:
    """Give each line of the shorter side the most alike line that leaves enough for the others."""
    place = longs.start
    for index in shorts:
        spare = (longs.stop - place) - (shorts.stop - index)
        if spare and short[index] != long[place]:
            choices = [*range(place, place + min(spare, _LOOK_AHEAD)), place + spare]
            best = _most_alike(short[index], long, choices)
            yield from ((None, skipped) for skipped in range(place, best))
            place = best
        yield index, place
        place += 1
    yield from ((None, rest) for rest in range(place, longs.stop))


def _most_alike(line: str, lines: Sequence[str], choices: list[int]) -> int:
    words = _words(line)

    def likeness(choice: int) -> float:
        other = _words(lines[choice])
        return len(words & other) / len(words | other) if words or other else 1

    return max(choices, key=likeness)


def _words(line: str) -> set[str]:
    """Parts of names, so that `cudaMalloc` is like `hipMalloc`. The start of a long line is enough."""
    return set(_WORD.findall(line, 0, 400))
