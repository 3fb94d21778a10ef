"""What the language rules learn from other files, such as whether nvcc compiles this one."""

from __future__ import annotations

from functools import lru_cache

from hipify.rewrite import Unit

_PREFIX = "language:"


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
