"""Whether the build compiles a place at all, and on which of the project's switches that depends.

A header counts as standing where it is included.
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.branches import chain_words
from hipify.cpp.file import File, Project
from hipify.cpp.source import SOURCE_SUFFIXES

_DEEPEST = 32


class Switches:
    def __init__(self, file: File, project: Project) -> None:
        self._file = file
        self._project = project
        self._of_header: dict[str, set[bytes] | None] = {}

    def is_off(self, offset: int) -> bool:
        return self._needed(self._file, offset, 0) is None

    def switch_of(self, offset: int) -> bytes | None:
        """A macro that has to be defined for the place to be compiled, and of which nothing is known."""
        needed = sorted(self._needed(self._file, offset, 0) or (), key=lambda name: (len(name), name))
        # The innermost says most: an optional library, say, within the code for the GPU.
        branches = self._file.source.conditionals.around(offset)
        nearest = (name for branch in branches for name in needed if name in chain_words(branch))
        return next(nearest, needed[0] if needed else None)

    def is_read_for_hip_only(self, file: File) -> bool:
        """Each include of the header stands in a branch that was written for HIP."""
        places = self._includes_of(file.path) if self._project.graph.is_optional(file.path) else ()
        verdicts = (includer.branches.is_hip_only(offset) for includer, offset in places)
        return next(verdicts, False) and all(verdicts)

    def _needed(self, file: File, offset: int, depth: int) -> set[bytes] | None:
        """None if the place is never compiled."""
        preprocessor = file.preprocessor
        if preprocessor.is_skipped(offset) or (outer := self._needed_for(file, depth)) is None:
            return None
        words = {word for branch in file.source.conditionals.around(offset) for word in chain_words(branch)}
        open_ones = (
            word
            for word in words
            if preprocessor.can_be_switch(word) and preprocessor.is_defined(word, offset) is None
        )
        return outer or {word for word in open_ones if preprocessor.is_skipped_given(offset, {word: None})}

    def _needed_for(self, file: File, depth: int) -> set[bytes] | None:
        if file.path not in self._of_header:
            self._of_header[file.path] = set()
            is_header = file.source.suffix not in SOURCE_SUFFIXES
            if is_header and self._project.graph.is_optional(file.path) and depth < _DEEPEST:
                ways = [self._needed(*place, depth + 1) for place in self._includes_of(file.path)]
                open_ways = [way for way in ways if way is not None]
                self._of_header[file.path] = set.intersection(*open_ways) if open_ways else None
        return self._of_header[file.path]

    def _includes_of(self, path: str) -> Iterator[tuple[File, int]]:
        for includer, name in self._project.graph.includers(path):
            file = self._project.file(includer)
            yield from ((file, each.directive.start) for each in file.source.includes if each.name == name)
