"""Match the lines of two versions of a file."""

from __future__ import annotations

import difflib
from collections.abc import Sequence
from typing import AnyStr

from rapidfuzz.distance import Levenshtein


class LineMatcher(difflib.SequenceMatcher[AnyStr]):
    """difflib's own search is quadratic on a long file with many small changes, which a translation is."""

    def __init__(self, old: Sequence[AnyStr], new: Sequence[AnyStr]) -> None:
        super().__init__(None, (), ())
        numbers: dict[AnyStr, int] = {}  # RapidFuzz would compare hashes, which can collide.
        self._sides = [[numbers.setdefault(line, len(numbers)) for line in side] for side in (old, new)]

    def get_matching_blocks(self) -> list[difflib.Match]:
        edits = Levenshtein.editops(*self._sides, score_hint=1)
        return [difflib.Match(block.a, block.b, block.size) for block in edits.as_matching_blocks()]
