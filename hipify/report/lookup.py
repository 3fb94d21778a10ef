"""Answer what one name or header becomes, or what it came from."""

from __future__ import annotations

import difflib
import re
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hipify.facts import SUPPORT_FOLDER
from hipify.registry import rules
from hipify.report.wording import paragraph, release
from hipify.settings import Settings, Version
from hipify.tables.headers import SUPPORT_PREFIX, Header, header_table
from hipify.tables.libraries import library
from hipify.tables.macros import guard_table, macro_table
from hipify.tables.names import Name, name_table

_DECORATION = re.compile(r"^\s*(?:#\s*include\s*)?[<\"]?(?:::)?|(?:\(\)|[>\"])?\s*$")
_SUGGESTIONS = 5


class Mapping(NamedTuple):
    """A row of the name or the header tables. `hip` is empty when there is no counterpart."""

    cuda: str
    hip: str
    kind: str
    library: str
    since: Version | None
    flags: frozenset[str]
    support: str
    note: str


def find(query: str, settings: Settings) -> list[Mapping]:
    """The rows with `query` on the CUDA side, then those with it on the HIP side."""
    word = _DECORATION.sub("", query)
    names, headers = name_table(settings), header_table(settings)
    key = word.encode(errors="replace")
    rows = (names.get(key), headers.get(word), *names.by_hip.get(key, ()), *headers.sources(word))
    in_force = (row for row in rows if row and (row.cuda != word or row in rows[:2]))
    macros = (row for row in _macro_mappings() if word in (row.cuda, row.hip))
    return list(dict.fromkeys([*map(as_mapping, in_force), *macros])) if word else []


def rules_for(query: str) -> dict[str, str]:
    """The rules that a name sets off, each with the first line of its description."""
    key = _DECORATION.sub("", query).encode(errors="replace")
    modules = {rule.name: sys.modules[rule.run.__module__] for rule in rules(False) if key in rule.triggers}
    return {name: (module.__doc__ or "").partition("\n")[0] for name, module in sorted(modules.items())}


def all_mappings(settings: Settings) -> list[Mapping]:
    rows: list[Name | Header] = [*name_table(settings).rows(), *header_table(settings).rows()]
    return [*map(as_mapping, rows), *_macro_mappings()]


def _macro_mappings() -> list[Mapping]:
    pairs = [*((macro.cuda, macro.hip) for macro in macro_table()), *guard_table().items()]
    return [as_mapping(Name(cuda.decode(), hip.decode(), "macro", library="runtime")) for cuda, hip in pairs]


def as_mapping(row: Name | Header) -> Mapping:
    if isinstance(row, Name):
        return Mapping(
            row.cuda, row.hip, row.kind or "name", row.library, row.since, row.flags, row.support, row.note
        )
    hip = row.hip.replace(SUPPORT_PREFIX, f"{SUPPORT_FOLDER}/")
    return Mapping(row.cuda, hip, "header", row.library, row.since, row.flags, "", row.note)


def near_names(query: str, settings: Settings) -> list[str]:
    words = {word for row in all_mappings(settings) for word in (row.cuda, row.hip) if word}
    return near(_DECORATION.sub("", query), words)


def near(word: str, known: Iterable[str]) -> list[str]:
    """Those that are spelled alike, whatever the case, and then the shortest that contain it."""
    wanted = word.lower()
    ordered = sorted(known, key=lambda name: (len(name), name))
    by_lower = {name.lower(): name for name in reversed(ordered)}
    alike = [by_lower[name] for name in difflib.get_close_matches(wanted, by_lower, _SUGGESTIONS, 0.8)]
    longer = [name for name in ordered if wanted and wanted in name.lower()]
    return list(dict.fromkeys(alike + longer))[:_SUGGESTIONS]


def describe(row: Mapping) -> str:
    heading = f"{row.cuda} -> {row.hip or '(no counterpart)'}  [{row.kind}, {library(row.library).title}]"
    return "\n".join([heading, *(paragraph(remark, 2) for remark in _remarks(row))])


def as_json(row: Mapping) -> dict[str, object]:
    fields = {"cuda": row.cuda, "hip": row.hip or None, "kind": row.kind, "library": row.library}
    return fields | {"since": release(row.since) if row.since else None, "remarks": list(_remarks(row))}


def _remarks(row: Mapping) -> Iterator[str]:
    if row.since:
        yield f"Needs ROCm {release(row.since)} or newer."
    if row.support:
        yield f"Adds the support header {SUPPORT_FOLDER}/{row.support}."
    if "breaks" in row.flags:
        yield "It is not called in the same way, so a call that no rule rewrites is an error."
    elif "differs" in row.flags and "benign" not in row.flags:
        yield "The parameters differ, so a call that no rule rewrites gets a warning."
    if "unproved" in row.flags:
        yield "The HIP side has not been checked against a ROCm header."
    if row.note:
        yield row.note
