"""Find and read the files of `mappings/`."""

from __future__ import annotations

import os
import tomllib
from typing import Any

_COMMENT = ord("#")
_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_IN_WHEEL = os.path.join(_PACKAGE, "_mappings")
ROOT = _IN_WHEEL if os.path.isdir(_IN_WHEEL) else os.path.join(os.path.dirname(_PACKAGE), "mappings")


def table_names(folder: str) -> list[str]:
    """The files in one folder of tables, as paths below `mappings/`."""
    return [f"{folder}/{name}" for name in sorted(os.listdir(os.path.join(ROOT, folder))) if name[0] != "."]


def read_lines(name: str) -> list[bytes]:
    """The rows of a TSV table, unsplit. Lines that start with `#`, the heading among them, are skipped."""
    with open(os.path.join(ROOT, name), "rb") as file:
        return [line for line in file.read().splitlines() if line and line[0] != _COMMENT]


def read_rows(name: str, columns: int) -> list[list[str]]:
    """The rows of a TSV table. A row may leave out empty cells at its end."""
    return [cells(line, columns) for line in read_lines(name)]


def cells(line: bytes, columns: int) -> list[str]:
    found = line.decode().split("\t")
    return found + [""] * (columns - len(found))


def read_toml(name: str) -> dict[str, Any]:
    with open(os.path.join(ROOT, name), "rb") as file:
        return tomllib.load(file)
