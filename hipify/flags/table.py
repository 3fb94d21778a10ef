"""The rows of `mappings/nvcc_flags.tsv`."""

from functools import cache
from typing import NamedTuple

from hipify.tables.files import read_rows


class Row(NamedTuple):
    """The table's heading explains the columns."""

    long: str
    short: str
    takes: str
    when: str
    hip: str
    tag: str
    note: str


@cache
def rows() -> dict[tuple[str, str], Row]:
    """By long name and value."""
    return {(row.long, row.when): row for row in map(Row._make, read_rows("nvcc_flags.tsv", 7))}


@cache
def spellings() -> dict[str, Row]:
    """One row for each way to write a flag, dashes included."""
    return {name: row for row in rows().values() for name in (f"--{row.long}", f"-{row.short}")}


def row_for(long: str, value: str) -> Row | None:
    return rows().get((long, value)) or rows().get((long, ""))
