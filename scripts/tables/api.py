"""Build the rows for the C APIs from both vendors' declarations."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scripts.tables import matching
from scripts.tables.declarations import Declarations, resolve
from scripts.tables.libraries import ROC_LIBRARIES, Library, library_of
from scripts.tables.matching import Targets
from scripts.tables.rows import Row, flag_set, read_input
from scripts.tables.signatures import difference

_KEEPS_ITS_NAMES = ("nccl", "atomics")
_AS_FOUND = "="


class Override(NamedTuple):
    hip: str
    flags: frozenset[str]
    note: str
    since: str


def public_names(cuda: Declarations) -> dict[str, Library]:
    return {name: library for name, declared in cuda.items() if (library := library_of(name, declared.file))}


def roc_names(cuda: Declarations) -> dict[str, Library]:
    """The names that `-roc` sends elsewhere, with the spellings that they may have there."""
    return {
        name: library._replace(prefixes=ROC_LIBRARIES[library.name][0], words=ROC_LIBRARIES[library.name][1])
        for name, library in public_names(cuda).items()
        if library.name in ROC_LIBRARIES
    }


def api_rows(
    cuda: Declarations, libraries: Mapping[str, Library], targets: Targets, table: str
) -> Iterator[Row]:
    """A row for each name in `libraries`, but for those that ROCm has under the same name."""
    overrides = _read_overrides(table, list(libraries))
    pairs = matching.by_spelling(cuda, libraries, targets)
    pairs |= {name: override.hip for name, override in overrides.items() if override.hip != _AS_FOUND}
    for _ in range(3):  # A tag is found through a typedef, and a constant through its enumeration's tag.
        pairs = matching.by_meaning(cuda, pairs, targets) | matching.by_value(cuda, pairs) | pairs
    for name, library in libraries.items():
        row = Row(library.name, name, pairs.get(name, ""), resolve(name, cuda).kind)
        override = overrides.get(name, Override("", frozenset(), "", ""))
        if row.hip and "unproved" not in override.flags:
            row = _compared(row, cuda, targets)
        if row.hip != name or row.since or library.name in _KEEPS_ITS_NAMES:
            yield _overridden(row, override)


def older_rows(targets: Targets, listed: set[str]) -> Iterator[Row]:
    """Rows for CUDA names that are in no header at hand, worked out from what ROCm declares."""
    declared = {name for release in targets.releases for name in release.declarations}
    for library, pattern, template in read_input("from_rocm.tsv", 3):
        for match in filter(None, map(re.compile(pattern).fullmatch, sorted(declared))):
            release, target = targets.first_release(match[0]), targets.declaration(match[0])
            if release and target and match.expand(template) not in listed:
                yield Row(library, match.expand(template), match[0], target.kind, release.since)


def with_remedies(rows: list[Row]) -> Iterator[Row]:
    remedies = [(re.compile(pattern), note) for pattern, note in read_input("remedies.tsv", 2)]
    for row in rows:
        notes = (note for pattern, note in remedies if pattern.fullmatch(row.cuda))
        yield row if row.hip or row.note else row._replace(note=next(notes, ""))


def _read_overrides(table: str, names: list[str]) -> dict[str, Override]:
    found: dict[str, Override] = {}
    for pattern, hip, flags, note, since in read_input(table, 5):
        matches = list(filter(None, map(re.compile(pattern).fullmatch, names)))
        if not matches:
            raise SystemExit(f"{table}: no CUDA header declares {pattern}")
        for match in matches:
            target = found[match[0]].hip if hip == _AS_FOUND and match[0] in found else match.expand(hip)
            found[match[0]] = Override(target, flag_set(flags), note, since)
    return found


def _compared(row: Row, cuda: Declarations, targets: Targets) -> Row:
    release, target = targets.first_release(row.hip), targets.declaration(row.hip)
    if release is None or target is None:
        raise SystemExit(f"{row.cuda}: no ROCm release declares {row.hip}")
    flags, note = difference(resolve(row.cuda, cuda), target._replace(name=row.hip))
    return row._replace(since=release.since, flags=flags, note=note)


def _overridden(row: Row, override: Override) -> Row:
    """An exception that says how grave a difference is replaces the script's own verdict."""
    flags = override.flags if override.flags & {"benign", "differs"} else row.flags | override.flags
    return row._replace(flags=flags, note=override.note or row.note, since=override.since or row.since)
