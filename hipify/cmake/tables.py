"""The tables in `mappings/cmake/`. Each file's heading explains its columns."""

from functools import cache
from typing import NamedTuple

from hipify.flags import hip_library
from hipify.tables.files import read_rows


class Name(NamedTuple):
    cuda: str
    hip: str
    kind: str
    note: str


class Package(NamedTuple):
    library: str
    cuda: str
    package: str
    target: str
    flags: str
    implies: str


@cache
def names() -> dict[str, Name]:
    """Variables and properties, by CUDA's name."""
    return {row.cuda: row for row in map(Name._make, read_rows("cmake/names.tsv", 4))}


@cache
def names_of_kind(kind: str) -> dict[str, str]:
    return {row.cuda: row.hip for row in names().values() if row.kind == kind}


@cache
def twins(reverse: bool, kind: str = "twin") -> dict[str, str]:
    """The names that are only renamed. Where several share a twin, the reverse takes the first."""
    rows = list(names_of_kind(kind).items())
    return {hip: cuda for cuda, hip in reversed(rows)} if reverse else dict(rows)


@cache
def packages() -> dict[str, Package]:
    """By the name of ROCm's library, in the order in which they are looked up."""
    return {row.library: row for row in map(Package._make, read_rows("cmake/packages.tsv", 6))}


@cache
def _target_libraries() -> dict[str, str]:
    return {row[0]: row[1] for row in read_rows("cmake/targets.tsv", 2)}


def library_of_target(target: str) -> str:
    """The library, as it follows `-l`, behind one of CUDA's imported targets. Empty for any other."""
    target = target.partition("${")[0]  # A computed ending chooses the static form.
    plain = target.removeprefix("CUDA::") if target.startswith("CUDA::") else ""
    return _target_libraries().get(target, plain)


def package_of_library(cuda: str) -> Package | None:
    library = hip_library(cuda)
    return packages().get(library.hip) if library else None


@cache
def nvcc_only_flags() -> frozenset[str]:
    return frozenset(name for (name,) in read_rows("cmake/nvcc_only_flags.tsv", 1))


@cache
def builtin_commands() -> frozenset[str]:
    return frozenset(name for (name,) in read_rows("cmake/commands.tsv", 1))


@cache
def headers(reverse: bool) -> dict[str, str]:
    """The headers that a finder may search for."""
    rows = [row for row in read_rows("headers.tsv", 7) if "/" in row[1] and not row[0].endswith("/")]
    if reverse:
        return {row[1]: row[0] for row in rows if "alias" not in row[4]}
    return {row[0]: row[1] for row in rows}
