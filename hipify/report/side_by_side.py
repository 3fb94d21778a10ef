"""The rows of a side-by-side diff, in the compact form that the report's page draws."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from hipify.diagnostics import Diagnostic
from hipify.report.alignment import Pair, align

_CONTEXT = 3
_LONGEST_LINE = 600


def side_by_side(
    old: Sequence[str], new: Sequence[str], diagnostics: Sequence[Diagnostic]
) -> dict[str, object]:
    """Every changed line and every line with a diagnostic, with a little context."""
    by_line: dict[int, list[object]] = defaultdict(list)
    unplaced: list[object] = []
    for found in diagnostics:
        entry = (found.severity, found.code, found.message)
        (by_line[found.line] if 0 < found.line <= len(old) else unplaced).append(entry)
    pairs = align(old, new)
    shown: set[int] = set()
    for index, (left, right) in enumerate(pairs):
        if left is None or right is None or old[left] != new[right] or left + 1 in by_line:
            shown.update(range(index - _CONTEXT, index + _CONTEXT + 1))
    return {"rows": list(_rows(old, new, pairs, shown)), "diagnostics": by_line, "unplaced": unplaced}


def _rows(old: Sequence[str], new: Sequence[str], pairs: Sequence[Pair], shown: set[int]) -> Iterator[object]:
    """A count of lines left out, or two line numbers (0 for none) and the texts, once if they are equal."""
    for is_shown, run in groupby(range(len(pairs)), shown.__contains__):
        if not is_shown:
            yield sum(1 for _ in run)
            continue
        for index in run:
            (left, before), (right, after) = _side(old, pairs[index][0]), _side(new, pairs[index][1])
            yield (left, right, before) if before == after else (left, right, before, after)


def _side(lines: Sequence[str], index: int | None) -> tuple[int, str | None]:
    if index is None:
        return 0, None
    line = lines[index]
    return index + 1, line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "\N{HORIZONTAL ELLIPSIS}"
