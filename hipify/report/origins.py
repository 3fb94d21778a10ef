"""Trace a place in a translated file back to the CUDA that it came from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from hipify.diagnostics import Diagnostic
from hipify.report.alignment import align

_LONGEST_COMPARED = 500


def at_source(
    diagnostics: Iterable[Diagnostic], old: Sequence[str], new: Sequence[str]
) -> Iterator[Diagnostic]:
    """Move each from its place in `new` to `old`. A line that was added goes to the next line of `old`."""
    origins, following = {}, max(len(old) - 1, 0)
    for left, right in reversed(align(old, new)):
        following = following if left is None else left
        origins[right] = following, left is not None
    for found in diagnostics:
        line, is_paired = origins.get(found.line - 1, (max(len(old) - 1, 0), False))
        column = _column(old[line], new[found.line - 1], found.column) if is_paired else 1
        yield found._replace(line=line + 1, column=column)


def _column(old: str, new: str, column: int) -> int:
    """Columns count bytes. One inside replaced text goes to the start of what was replaced."""
    if old == new:
        return column
    before, after = (line.encode()[:_LONGEST_COMPARED] for line in (old, new))
    for kind, old_start, _, new_start, new_end in SequenceMatcher(None, before, after, False).get_opcodes():
        if new_start < column <= new_end:
            return old_start + (column - new_start if kind == "equal" else 1)
    return min(column, len(old.encode()) + 1)
