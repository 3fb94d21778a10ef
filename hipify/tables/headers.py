"""The header tables: what each included CUDA path becomes, and the way back."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from hipify.settings import Settings, Version
from hipify.tables.files import read_rows, table_names
from hipify.tables.libhipcxx import is_in_libhipcxx
from hipify.tables.names import parse_version

RUNTIME_HEADER = "hip/hip_runtime.h"
SUPPORT_PREFIX = "support:"
_VENDOR_FOLDERS = ("..", "3rd", "cccl", "contrib", "dep", "ext", "third", "thrust", "vendor")


class Header(NamedTuple):
    """One row. docs/mappings.md describes the columns."""

    cuda: str
    hip: str
    library: str = "custom"
    since: Version | None = None
    flags: frozenset[str] = frozenset()
    defines: tuple[str, ...] = ()
    note: str = ""


class HeaderTable:
    def __init__(self, rows: list[Header]) -> None:
        self._by_cuda = {row.cuda: row for row in rows}
        # A support header hides a plain row, whose target hand-written HIP may still include.
        self._hidden = [row for row in rows if self._by_cuda[row.cuda].hip.startswith(SUPPORT_PREFIX)]
        self._by_lower_case = {row.cuda.lower(): row for row in rows}
        self._found = lru_cache(maxsize=4096)(self._find)
        self._sources = lru_cache(maxsize=4096)(self._find_sources)

    def rows(self) -> list[Header]:
        return list(self._by_cuda.values())

    def get(self, path: str) -> Header | None:
        """The row for an included path, with any prefix resolved. Windows' case and slashes are accepted."""
        return self._found(path.replace("\\", "/"))

    def _find(self, path: str) -> Header | None:
        if row := self._by_cuda.get(path) or self._by_lower_case.get(path.lower()):
            return row
        if (plain := without_vendor_prefix(path)) != path:
            return self._find(plain)
        folder = path
        while folder := folder.rpartition("/")[0]:
            if row := self._by_cuda.get(folder + "/"):
                hip = row.hip + path[len(row.cuda) :] if row.hip.endswith("/") else row.hip
                return row._replace(cuda=path, hip=hip)
        return None

    def sources(self, hip: str) -> list[Header]:
        """The rows that lead to a HIP path, the preferred ones first."""
        return self._sources(hip)

    def _find_sources(self, hip: str) -> list[Header]:
        rows = dict.fromkeys(self.rows() + self._hidden)
        exact = [row for row in rows if row.hip == hip and not row.cuda.endswith("/")]
        prefixed = [
            row._replace(cuda=row.cuda + hip[len(row.hip) :], hip=hip)
            for row in self.rows()
            if row.hip.endswith("/") and hip.startswith(row.hip)
        ]
        prefixed.sort(key=lambda row: -len(row.cuda))
        return sorted(exact, key=lambda row: ("alias" in row.flags, row.library != "runtime")) + prefixed


def without_vendor_prefix(path: str) -> str:
    """A copy of CUB or Thrust may be included by its place in the project: `third_party/thrust/sort.h`."""
    if "/cub/" in path and path.endswith(".cuh"):
        return path[path.rindex("/cub/") + 1 :]
    above, is_below, rest = path.rpartition("/thrust/")
    # Other libraries have a folder of that name too, for their own code that uses Thrust.
    holder = above.rpartition("/")[2].lower()
    return f"thrust/{rest}" if is_below and holder.startswith(_VENDOR_FOLDERS) else path


def header_table(settings: Settings) -> HeaderTable:
    return _header_table(settings.roc, settings.headers, settings.libhipcxx)


@lru_cache(maxsize=4)
def _header_table(roc: bool, custom: tuple[tuple[str, str], ...], libhipcxx: bool) -> HeaderTable:
    tables = ["headers.tsv", *(["roc/headers.tsv"] if roc else []), *table_names("headers_emulated")]
    rows = [
        Header(cuda, hip, library, parse_version(since), frozenset(_items(flags)), _items(defines), note)
        for table in tables
        for cuda, hip, library, since, flags, defines, note in read_rows(table, 7)
    ]
    if libhipcxx:
        rows = [Header(row.cuda, row.cuda, row.library) if is_in_libhipcxx(row.cuda) else row for row in rows]
    return HeaderTable(rows + [Header(cuda, hip) for cuda, hip in custom])


def _items(cell: str) -> tuple[str, ...]:
    return tuple(cell.split(",")) if cell else ()
