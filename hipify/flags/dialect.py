"""The flags that make clang behave as nvcc does. CMake reads the same file."""

from functools import cache

from hipify.support import paths_by_name

OPTIMISE = ("-Xarch_device", "-O3")


@cache
def dialect() -> tuple[tuple[str, ...], ...]:
    """Groups of flags, each of which mends one difference."""
    lines = paths_by_name()["nvcc_dialect.txt"].read_text(encoding="utf-8").splitlines()
    return tuple(tuple(line.split()) for line in lines if line.startswith("-"))


def dialect_flags() -> list[str]:
    return [flag for group in dialect() for flag in group]
