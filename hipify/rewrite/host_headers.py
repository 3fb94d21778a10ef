"""What gcc and g++ need to read one of ROCm's headers."""

from __future__ import annotations

from functools import cache

from hipify.cpp.directives import Include
from hipify.facts import Fact
from hipify.rewrite.unit import Unit
from hipify.tables.files import read_rows

NOT_NVCC = {b"__CUDACC__": None, b"__NVCC__": None}


class HostSource(Fact, frozen=True):
    language: str


@cache
def _needs() -> dict[tuple[str, str], str]:
    return {
        (header, reader): support for header, reader, support in read_rows("language/host_headers.tsv", 3)
    }


def host_readers(unit: Unit) -> list[str]:
    """The languages of the host sources that read this file."""
    return [each for each in ("c", "c++") if HostSource(each) in unit.facts]


def is_read_as_c(unit: Unit, offset: int) -> bool:
    hidden = NOT_NVCC | {b"__cplusplus": None}
    return HostSource("c") in unit.facts and not unit.preprocessor.is_skipped_given(offset, hidden)


def supply_for_host(unit: Unit, header: str, include: Include | None) -> None:
    """`header` will stand at `include`, or else at the top."""
    for reader in host_readers(unit):
        hidden = NOT_NVCC | ({b"__cplusplus": None} if reader == "c" else {})
        support = _needs().get((header, reader))
        if support is None or (
            include and unit.preprocessor.is_skipped_given(include.directive.start, hidden)
        ):
            continue
        if support:
            unit.require(support)
        else:
            unit.report(
                include.span.start if include else 0, "header-not-c", f"{header} cannot be included from C"
            )
