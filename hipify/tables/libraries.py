"""What each CUDA library is called, and the packages that hold its ROCm counterpart."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from hipify.tables.files import read_rows


class Library(NamedTuple):
    title: str
    amd_packages: frozenset[str] = frozenset()
    debian_packages: frozenset[str] = frozenset()


def library(name: str, roc: bool = False) -> Library:
    """A topic that has no row, such as `warps`, is part of the runtime's package."""
    return _libraries(roc).get(name) or Library(name.replace("_", " ").capitalize())


@cache
def _libraries(roc: bool) -> dict[str, Library]:
    def packages(usual: str, for_roc: str) -> frozenset[str]:
        return frozenset(f"{usual},{for_roc if roc else ''}".split(",")) - {""}

    return {
        name: Library(title, packages(amd, roc_amd), packages(debian, roc_debian))
        for name, title, amd, debian, roc_amd, roc_debian in read_rows("libraries.tsv", 6)
    }
