"""What a file shows of itself: which vendor it was written for, and which libraries it sees."""

from __future__ import annotations

from collections.abc import Iterator, Set
from typing import Literal

from hipify.cpp.directives import Include
from hipify.cpp.source import Source
from hipify.facts import (
    CompiledByNvcc,
    DefinesMain,
    DeviceCode,
    DriverHeader,
    Fact,
    Sees,
    UsesLibrary,
    WrittenFor,
)
from hipify.settings import Settings
from hipify.tables.headers import RUNTIME_HEADER, header_table
from hipify.tables.names import name_table

DEVICE_WORDS = frozenset({b"__global__", b"__device__", b"__shared__", b"__constant__"})
_HIP_FOLDERS = ("hip", "roc", "rccl/", "miopen/")
_CUDA_PREFIXES = (b"cu", b"CU", b"nv", b"__nv", b"make_cu")


def has_device_code(source: Source) -> bool:
    return not source.words.isdisjoint(DEVICE_WORDS) or any(source.launches)


def vendor(source: Source, settings: Settings) -> Literal["cuda", "hip"] | None:
    """None when the file itself does not tell."""
    if source.suffix == ".hip":
        return "hip"
    headers = header_table(settings)
    cudas = [
        each for each in source.includes if (row := headers.get(each.name)) and row.hip not in ("", row.cuda)
    ]
    if not any(each.name.startswith(_HIP_FOLDERS) and _is_rocms(source, each) for each in source.includes):
        needs_cuda = not all(source.conditionals.is_conditional(each.directive.start) for each in cudas)
        return "cuda" if needs_cuda or source.suffix in (".cu", ".cuh") else None
    # Half a port is still CUDA. Names that no translation removes say nothing.
    names = name_table(settings)
    rows = (names.get(word) for word in source.present(names.words) if word.startswith(_CUDA_PREFIXES))
    is_left = any(row and row.hip not in ("", row.cuda) and row.kind == "function" for row in rows)
    return "cuda" if is_left or cudas else "hip"


def _is_rocms(source: Source, include: Include) -> bool:
    is_header = include.name.endswith((".h", ".hpp")) and "/" in include.name
    return is_header and not source.conditionals.is_conditional(include.directive.start)


def is_written_for_hip(source: Source, settings: Settings, facts: Set[Fact]) -> bool:
    """A header that does not tell is judged by the files around it."""
    own = vendor(source, settings)
    return own == "hip" or (not own and WrittenFor("hip") in facts and WrittenFor("cuda") not in facts)


def file_facts(source: Source, settings: Settings, reverse: bool) -> Iterator[Fact]:
    if own := vendor(source, settings):
        yield WrittenFor(own)
    if has_device_code(source):
        yield DeviceCode()
    if source.suffix in (".cu", ".cuh", ".hip") or b"__global__" in source.words or source.launches:
        yield CompiledByNvcc()
    if any(source.token_after(offset + len(b"main")) == b"(" for offset in source.find(b"main")):
        yield DefinesMain()
    if source.suffix in (".cu", ".hip"):
        yield Sees("runtime")
    if reverse and _is_header_for_the_driver(source, settings):
        yield DriverHeader()
    headers = header_table(settings)
    for name in (include.name for include in source.includes):
        rows = headers.sources(name) if reverse else filter(None, [headers.get(name)])
        # rocThrust keeps Thrust's paths, so they have no row.
        for library in ["thrust"] * name.startswith("thrust/") + [row.library for row in rows]:
            yield from (Sees("runtime"), Sees(library), UsesLibrary(library))


def _is_header_for_the_driver(source: Source, settings: Settings) -> bool:
    if not source.conditionals.include_guard or not any(
        each.name == RUNTIME_HEADER for each in source.includes
    ):
        return False
    names = name_table(settings)
    return any(
        all(row.library == "driver" and row.kind == "function" for row in names.by_hip[word])
        for word in source.present(names.hip_words)
    )
