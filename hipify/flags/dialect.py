"""The flags that make clang behave as nvcc does, and those that stay on the host. CMake reads the same."""

import re
from functools import cache

from hipify.support import paths_by_name

OPTIMISE = ("-Xarch_device", "-O3")


def dialect() -> tuple[tuple[str, ...], ...]:
    """Groups of flags, each of which mends one difference."""
    return tuple(tuple(line.split()) for line in _lines("nvcc_dialect.txt"))


def dialect_flags() -> list[str]:
    return [flag for group in dialect() for flag in group]


def is_host_only(flag: str) -> bool:
    return any(re.fullmatch(pattern, flag) for pattern in _lines("host_flags.txt"))


@cache
def _lines(name: str) -> list[str]:
    lines = paths_by_name()[name].read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.startswith("-")]
