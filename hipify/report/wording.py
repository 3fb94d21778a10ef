"""Numbers and versions as the reports say them."""

from __future__ import annotations

import textwrap

from hipify.settings import Version

_WIDTH = 100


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
