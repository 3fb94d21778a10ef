"""Where a file may have an execution space's qualifier. A function with none near it need not be parsed."""

from __future__ import annotations

from functools import cached_property

from hipify.cpp.outline import Outline
from hipify.cpp.parser_text import ParserText
from hipify.cpp.preprocessor import Preprocessor
from hipify.cpp.ranges import Ranges
from hipify.cpp.source import Source
from hipify.edits import Span

_QUALIFIERS = frozenset(b"__host__ __device__ __global__ HIPIFY_ALSO_HOST HIPIFY_ALSO_DEVICE".split())


class SpaceMarks:
    """The qualifiers, the macros that may stand for one, and the macros of which nothing is known."""

    def __init__(
        self, source: Source, outline: Outline, preprocessor: Preprocessor, text: ParserText
    ) -> None:
        self._source = source
        self._outline = outline
        self._preprocessor = preprocessor
        self._text = text

    def lead_to(self, offset: int) -> bool:
        """One stands between the start of the outermost function or declaration and `offset`."""
        return self._all.overlaps(self._outline.head_start(offset), offset)

    @cached_property
    def names(self) -> frozenset[bytes]:
        """Of the functions that may have one on a declaration."""
        outline = self._outline
        marks = (start for start, _ in self._all if start not in outline.function_bodies)
        return frozenset(name for start in marks for name in outline.names_after(start))

    @cached_property
    def _all(self) -> Ranges:
        macros = self._preprocessor.macros_in_use
        words = {name for name in macros if not _QUALIFIERS.isdisjoint(self._preprocessor.words_behind(name))}
        known = (Span(at, at + 1) for _, at in self._source.find_all(words | _QUALIFIERS))
        return Ranges([*known, *self._text.foreign_macros])
