"""The names that follow `-l`, both ways."""

from functools import cache
from typing import NamedTuple

from hipify.tables.files import read_rows


class Library(NamedTuple):
    """`hip` is empty when HIP links without the library (`unneeded`) or has none (`note` is the remedy)."""

    cuda: str
    hip: str
    alias: bool
    unneeded: bool
    note: str


@cache
def libraries() -> dict[str, Library]:
    return {
        cuda: Library(cuda, hip, flags == "alias", flags == "unneeded", note)
        for cuda, hip, flags, note in read_rows("link_libraries.tsv", 4)
    }


def hip_library(cuda: str) -> Library | None:
    """None when the library is not one of CUDA's."""
    return libraries().get(cuda)


def cuda_library(hip: str) -> str | None:
    """None when the library is not the translation of one of CUDA's."""
    return next((row.cuda for row in libraries().values() if hip and row.hip == hip and not row.alias), None)
