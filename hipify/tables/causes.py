"""Errors that have one cause, such as each use of a cluster, are given once in a file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from hipify.diagnostics import Diagnostic, switch_of
from hipify.tables.files import read_rows


@cache
def _phrases() -> dict[str, str]:
    return {phrase: cause for cause, phrase in read_rows("causes.tsv", 2)}


def once_for_each_cause(found: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """The later ones become notes. An error behind a switch hides none that stands without it."""
    first_lines: dict[tuple[str, str], int] = {}
    for each in found:
        phrases = _phrases().items() if each.severity == "error" else ()
        cause = next((cause for phrase, cause in phrases if phrase in each.message), None)
        if cause and (line := first_lines.get((cause, "")) or first_lines.get((cause, switch_of(each)))):
            yield each._replace(severity="note", message=f"{each.message} (as at line {line})")
            continue
        if cause:
            first_lines[cause, switch_of(each)] = each.line
        yield each
