"""The name tables: what each CUDA identifier becomes, and the way back."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import NamedTuple

from hipify.settings import Settings, Version
from hipify.tables.files import cells, read_lines, table_names
from hipify.tables.libhipcxx import is_in_libhipcxx

_EMULATED = "emulated_"
_COLON = ord(":")  # Searching for a byte is several times as fast as for bytes.


class Name(NamedTuple):
    """One row. docs/mappings.md describes the columns."""

    cuda: str
    hip: str
    kind: str = ""
    since: Version | None = None
    flags: frozenset[str] = frozenset()
    support: str = ""
    note: str = ""
    library: str = "custom"
    emulated: bool = False


def parse_version(text: str) -> Version | None:
    major, _, rest = text.partition(".")
    return (int(major), int(rest.partition(".")[0] or 0)) if text else None


class NameTable:
    """Rows stay unsplit until they are asked for, which keeps loading within a few milliseconds."""

    def __init__(
        self, tables: list[str], custom: tuple[tuple[str, str], ...], libhipcxx: bool = False
    ) -> None:
        self._lines: dict[bytes, bytes] = {}
        self._keys_by_table: list[tuple[str, dict[bytes, bytes]]] = []
        for table in tables:
            lines = {line.partition(b"\t")[0]: line for line in read_lines(table)}
            if table.startswith("roc/"):  # Where it has a target, that replaces a wrapper of HIP's call.
                lines = {
                    key: line for key, line in lines.items() if key not in self._lines or cells(line, 2)[1]
                }
            if libhipcxx:
                lines = {key: line for key, line in lines.items() if not _is_left_to_libhipcxx(key)}
            self._keys_by_table.insert(0, (table.rpartition("/")[2].removesuffix(".tsv"), lines))
            self._lines |= lines
        self._custom = {cuda.encode(): Name(cuda, hip) for cuda, hip in custom}
        self._rows = dict(self._custom)
        self._lines |= dict.fromkeys(self._custom, b"")
        self.words = frozenset(self._lines)  # Unlike a dict's keys, this is cheap to intersect.

    def get(self, cuda: bytes) -> Name | None:
        if cuda not in self._rows and cuda in self._lines:
            for table, lines in self._keys_by_table:
                if cuda in lines:
                    self._rows[cuda] = _row(lines[cuda], table)
                    break
        return self._rows.get(cuda)

    def rows(self) -> list[Name]:
        """Every row that is in force."""
        return [row for cuda in self._lines if (row := self.get(cuda))]

    @cached_property
    def qualified_heads(self) -> frozenset[bytes]:
        """The first words of the qualified names, such as `thrust`."""
        return frozenset(key.partition(b"::")[0] for key in self._lines if _COLON in key)

    @cached_property
    def qualified_parts(self) -> frozenset[bytes]:
        """Their other words."""
        return frozenset(part for key in self._lines if _COLON in key for part in key.split(b"::")[1:])

    @cached_property
    def hip_words(self) -> frozenset[bytes]:
        return frozenset(self.by_hip)

    @cached_property
    def qualified_hip_heads(self) -> frozenset[bytes]:
        return frozenset(key.partition(b"::")[0] for key in self.by_hip if b"::" in key)

    @cached_property
    def by_hip(self) -> dict[bytes, list[Name]]:
        """The rows that lead to each HIP name, the preferred ones first."""
        index: dict[bytes, list[Name]] = {}
        hidden = (
            _row(line, table)
            for table, lines in self._keys_by_table
            for cuda, line in lines.items()
            if line is not self._lines[cuda]
        )
        # An emulated row hides a plain one, whose target hand-written HIP may still use.
        for row in sorted(self.rows(), key=_preference) + list(hidden):
            if row.hip:
                index.setdefault(row.hip.encode(), []).append(row)
        return index


def _is_left_to_libhipcxx(key: bytes) -> bool:
    return _COLON in key and is_in_libhipcxx(key.decode())


def _preference(row: Name) -> tuple[bool, bool, bool]:
    return row.library != "custom", "alias" in row.flags, row.library != "runtime"


def _row(line: bytes, table: str) -> Name:
    cuda, hip, kind, since, flags, support, note = cells(line, 7)
    library = table.removeprefix(_EMULATED)
    flag_set = frozenset(flags.split(",") if flags else ())
    return Name(cuda, hip, kind, parse_version(since), flag_set, support, note, library, library != table)


def name_table(settings: Settings) -> NameTable:
    return _name_table(settings.roc, settings.rocm < (7, 0), settings.names, settings.libhipcxx)


@lru_cache(maxsize=4)
def _name_table(
    roc: bool, before_rocm_7: bool, custom: tuple[tuple[str, str], ...], libhipcxx: bool
) -> NameTable:
    tables = {table.partition("/")[2]: table for table in table_names("api")}
    if roc:
        tables |= {name: table for table in table_names("roc") if (name := table.partition("/")[2]) in tables}
    order = sorted(tables.values(), key=lambda table: (table.startswith("roc/"), _EMULATED in table))
    return NameTable(order + (table_names("before_rocm_7") if before_rocm_7 else []), custom, libhipcxx)
