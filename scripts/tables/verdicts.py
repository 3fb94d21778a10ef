"""Flag the rows whose targets an installed release lacks, refuses, or lays out in another order."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from scripts.tables.calls import refused, signature
from scripts.tables.declarations import Declarations, resolve
from scripts.tables.matching import same_count
from scripts.tables.rows import Row, read_input


def moved_members(ours: Sequence[str], theirs: Sequence[str]) -> list[str]:
    """The members that a list of values without names would no longer reach."""
    shared = (name for name in ours if name in theirs and name and not name.startswith("reserved"))
    return [name for name in shared if ours.index(name) != theirs.index(name)]


def with_refusals(rows: list[Row]) -> Iterator[Row]:
    refusals = {re.compile(pattern): note for pattern, note in read_input("refused.tsv", 2)}
    for pattern in refusals:
        if not any(pattern.fullmatch(row.hip) for row in rows):
            raise SystemExit(f"refused.tsv: no row leads to {pattern.pattern}")
    for row in rows:
        note = next((note for pattern, note in refusals.items() if pattern.fullmatch(row.hip)), "")
        yield row._replace(flags=row.flags | {"differs"}, note=note) if note else row


def with_removals(rows: list[Row], oldest: Declarations, hip: Declarations) -> Iterator[Row]:
    for row in rows:
        yield _flagged(row, "ROCm 7 removed it.") if row.hip in oldest and row.hip not in hip else row


def with_member_orders(rows: list[Row], cuda: Declarations, hip: Declarations) -> Iterator[Row]:
    renamed = {row.cuda: row.hip for row in rows if row.kind == "member"}
    for row in rows:
        if row.cuda in cuda and row.hip in hip and row.flags.isdisjoint({"differs", "benign"}):
            ours = [renamed.get(name, name) for name in resolve(row.cuda, cuda).members]
            if moved_members(ours, resolve(row.hip, hip).members):
                row = _flagged(row, "Its members are in another order: set them by name.")
        yield row


def with_argument_types(
    rows: list[Row], types: list[Row], cuda: Declarations, hip: Declarations, rocm: Path
) -> list[Row]:
    """`types` are the rows that translate the parameters. One that only lacks `const` is a warning."""
    names = {row.cuda: row.hip if row.hip in hip else "" for row in types}
    tried = {
        place: (row.hip, translated)
        for place, row in enumerate(rows)
        if row.cuda in cuda and row.hip in hip and row.flags.isdisjoint({"breaks", "benign"})
        if same_count(resolve(row.cuda, cuda), resolve(row.hip, hip))
        if (source := signature(resolve(row.cuda, cuda))) and (translated := source.translated(names))
    }
    calls = list(tried.values())
    faults = refused([*calls, *((target, each.without_const()) for target, each in calls)], rocm)
    changed: dict[int, Row] = {}
    for index, place in enumerate(tried):
        row = rows[place]
        if faults.get(index):
            changed[place] = _flagged(row, _note(row, faults[index], cuda, hip), index + len(calls) in faults)
        elif index in faults:
            raise SystemExit(f"{row.cuda}: a call of {row.hip} does not build with {rocm}")
    return [changed.get(place, row) for place, row in enumerate(rows)]


def _note(row: Row, number: int, cuda: Declarations, hip: Declarations) -> str:
    old = resolve(row.cuda, cuda).overloads[0][number - 1]
    new = resolve(row.hip, hip).overloads[0][number - 1]
    return f"In {row.hip}, parameter {number} is `{new.spelling}`, not `{old.spelling}`."


def _flagged(row: Row, note: str, breaks: bool = False) -> Row:
    flags = row.flags | ({"differs", "breaks"} if breaks else {"differs"})
    return row._replace(
        flags=flags, note=row.note if ", parameter " in row.note else f"{row.note} {note}".strip()
    )
