"""Numbers and versions as the reports say them."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterable

from hipify.diagnostics import Diagnostic, switch_of
from hipify.settings import Version

_WIDTH = 100

_SWITCHES = 6


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(part: int, whole: int) -> str:
    """Rounded down, so that only the whole reads 100%."""
    if not whole:
        return "-"
    return "100%" if part == whole else f"{part * 1000 // whole / 10}%"


def release(version: Version) -> str:
    return f"{version[0]}.{version[1]}"


def paragraph(text: str, indent: int, label: str = "") -> str:
    """Wrapped at a fixed width, so that the bytes do not depend on the terminal."""
    first, rest = " " * indent + label, " " * (indent + len(label))
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def errors_by_switch(diagnostics: Iterable[Diagnostic]) -> str:
    """A sentence on the errors that a build may never meet. Empty if there are none."""
    counts = Counter(filter(None, (switch_of(each) for each in diagnostics if each.severity == "error")))
    groups = ", ".join(
        f"{count:,} only if {name} is defined" for name, count in counts.most_common(_SWITCHES)
    )
    return (
        groups and f"Of the errors, {groups}. -D, -U or -p compile_commands.json says what the build defines."
    )
