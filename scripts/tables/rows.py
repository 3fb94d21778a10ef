"""Turn pairs of names into the rows of `mappings/api/`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from scripts.tables.matching import letters

HEADING = "#cuda\thip\tkind\tsince\tflags\tsupport\tnote"


class Row(NamedTuple):
    library: str
    cuda: str
    hip: str
    kind: str
    since: str = ""
    flags: frozenset[str] = frozenset()
    support: str = ""
    note: str = ""

    def line(self) -> str:
        flags = ",".join(sorted(self.flags - {"preferred"}))
        return "\t".join((self.cuda, self.hip, self.kind, self.since, flags, self.support, self.note)).rstrip(
            "\t"
        )


def flag_set(cell: str) -> frozenset[str]:
    return frozenset(filter(None, cell.split(",")))


def read_input(name: str | Path, columns: int) -> list[list[str]]:
    """One of the tables that are kept beside this script, or any other by its full path."""
    lines = (Path(__file__).parent / name).read_text().splitlines()
    return [(line.split("\t") + [""] * columns)[:columns] for line in lines if line and line[0] != "#"]


def mark_aliases(rows: Iterable[Row], current: Container[str]) -> list[Row]:
    """Of the rows with one target, all but the commonest spelling in the `current` toolkit are aliases."""
    rows = list(rows)
    of_runtime = {row.hip for row in rows if row.library == "runtime"}
    rivals: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        rivals[row.library, row.hip].append(row)
    marked: list[Row] = []
    for (library, hip), group in rivals.items():
        is_borrowed = hip in of_runtime and library not in ("runtime", "driver")
        chosen = None if is_borrowed else min(group, key=lambda row: _rank(row, current))
        marked += [
            row if row is chosen or not hip else row._replace(flags=row.flags | {"alias"}) for row in group
        ]
    return marked


def _rank(row: Row, current: Container[str]) -> tuple[bool, bool, bool, bool, float, str]:
    is_suffixed = bool(re.search(r"_v\d|V\d$|_st$|_enum$|_union$", row.cuda))
    likeness = SequenceMatcher(None, letters(row.cuda), letters(row.hip)).ratio()
    return (
        "preferred" not in row.flags,
        "alias" in row.flags,
        is_suffixed,
        row.cuda not in current,
        -likeness,
        row.cuda,
    )


def table_text(heading: str, lines: Iterable[str]) -> str:
    return "\n".join([heading, *sorted(lines), ""])


def write_tables(rows: Iterable[Row], folder: Path) -> None:
    lines: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        lines[row.library].append(row.line())
    folder.mkdir(exist_ok=True)
    for library, found in lines.items():
        (folder / f"{library}.tsv").write_text(table_text(HEADING, found))
