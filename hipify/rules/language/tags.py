"""What the language rules learn from other files, such as whether nvcc compiles this one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from hipify.cpp.launches import find_launches
from hipify.cpp.source import Source
from hipify.rewrite import Unit, survey

_NVCC = "compiled-by-nvcc"
_PREFIX = "language:"


@survey()
def find_nvcc_units(source: Source) -> Iterator[str]:
    if source.suffix in (".cu", ".cuh", ".hip") or b"__global__" in source.words or find_launches(source):
        yield _NVCC


def is_seen_by_nvcc(unit: Unit) -> bool:
    return _NVCC in unit.tags


def is_c(unit: Unit) -> bool:
    return unit.source.suffix == ".c" and not is_seen_by_nvcc(unit)


def tag(kind: str, *words: bytes) -> str:
    return f"{_PREFIX}{kind} {b' '.join(words).decode('latin-1')}"


def tagged(unit: Unit, kind: str) -> list[list[bytes]]:
    """The words of each tag of one kind."""
    return _by_kind(unit.tags).get(kind, [])


@lru_cache(maxsize=64)
def _by_kind(tags: frozenset[str]) -> dict[str, list[list[bytes]]]:
    found: dict[str, list[list[bytes]]] = {}
    for each in sorted([each for each in tags if each.startswith(_PREFIX)]):
        kind, _, words = each[len(_PREFIX) :].partition(" ")
        found.setdefault(kind, []).append(words.encode("latin-1").split())
    return found
