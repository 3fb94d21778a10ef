"""Find the calls of support functions that no table row maps back."""

from __future__ import annotations

from collections.abc import Iterator

from hipify.edits import Span
from hipify.rewrite import Unit


def helper_names(unit: Unit, name: bytes) -> Iterator[Span]:
    """Each `hipify::name`."""
    for offset in unit.source.find(name):
        scope = unit.source.qualifier(offset)
        if scope and unit.code[slice(*scope)] == b"hipify":
            yield Span(scope.start, offset + len(name))
