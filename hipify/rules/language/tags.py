"""What the language rules learn from other files, such as whether nvcc compiles this one."""

from __future__ import annotations

from collections.abc import Iterator

from hipify.rules import Unit, survey
from hipify.source.file import Source

_TAG = "compiled-by-nvcc"


@survey()
def find_nvcc_units(source: Source) -> Iterator[str]:
    if source.suffix in (".cu", ".cuh", ".hip") or b"__global__" in source.words or b"<<<" in source.code:
        yield _TAG


def is_seen_by_nvcc(unit: Unit) -> bool:
    return _TAG in unit.tags


def is_c(unit: Unit) -> bool:
    return unit.source.suffix == ".c" and not is_seen_by_nvcc(unit)


def tag_values(unit: Unit, prefix: str) -> list[bytes]:
    """What follows the prefix in each tag that has it."""
    return sorted(tag[len(prefix) :].encode("latin-1") for tag in unit.tags if tag.startswith(prefix))


def tag(prefix: str, *parts: bytes) -> str:
    return prefix + b" ".join(parts).decode("latin-1")
