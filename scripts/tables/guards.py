"""Pair the include guards of CUDA's headers with those of the headers that replace them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from scripts.tables.rows import read_input, table_text

_GUARD = re.compile(r"^\s*#\s*if\s*(?:ndef|!\s*defined)\s*\(?\s*(\w+)\s*\)?.*\n\s*#\s*define\s+\1\b", re.M)


def include_guard(header: str, folders: list[Path]) -> str:
    """Empty if no folder has the header, or it has no guard."""
    path = next((folder / header for folder in folders if (folder / header).is_file()), None)
    guards = _GUARD.findall(path.read_text(errors="replace")) if path else []
    return next((guard for guard in guards if re.search(r"(?i)_H(PP)?_*(INCLUDED)?$|_v3$", guard)), "")


def guard_table(headers: Path, cuda: list[Path], hip: Path) -> str:
    """The text of `guards.tsv`."""
    lines: dict[str, str] = {}
    chosen: set[tuple[str, str]] = set()
    for guard, target, library, is_alias in sorted(_pairs(headers, cuda, hip), key=lambda pair: pair[3]):
        flags = "alias" if is_alias or (target, library) in chosen else ""
        chosen.add((target, library))
        lines.setdefault(guard, "\t".join((guard, target, library, flags)).rstrip("\t"))
    return table_text("#cuda\thip\tlibrary\tflags", lines.values())


def _pairs(headers: Path, cuda: list[Path], hip: Path) -> Iterator[tuple[str, str, str, bool]]:
    for guard, header, library, flags in read_input("other_guards.tsv", 4):
        yield guard, include_guard(header, [hip]), library, flags == "alias"
    for source, replacement, library, _, flags in read_input(headers, 5):
        target = include_guard(replacement, [hip]) if replacement else ""
        for guard in sorted({include_guard(source, [folder]) for folder in cuda}):
            if guard and target:
                yield guard, target, library, "alias" in flags
