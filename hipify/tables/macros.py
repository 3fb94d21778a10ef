"""The macros by which code asks about the compiler, the toolkit, the GPU and the included headers."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from hipify.settings import Settings
from hipify.tables.files import read_rows


class Macro(NamedTuple):
    cuda: bytes
    hip: bytes
    defined_by: str
    """`header`, `compiler`, or `device` for the compiler's device pass."""
    reads: str
    """A number, the name of a stated value, or nothing when the build decides."""

    def value(self, settings: Settings) -> int | None:
        major, minor = settings.cuda_version
        stated = {
            "version": major * 1000 + minor * 10,
            "major": major,
            "minor": minor,
            "arch": settings.cuda_arch,
        }
        return int(self.reads) if self.reads.isdigit() else stated.get(self.reads)


@cache
def macro_table() -> list[Macro]:
    return [Macro(cuda.encode(), hip.encode(), *rest) for cuda, hip, *rest in read_rows("macros.tsv", 4)]


@cache
def stated_names() -> frozenset[bytes]:
    return frozenset(macro.cuda for macro in macro_table())


def stated_macros(settings: Settings) -> list[Macro]:
    """The rows in force: a macro that the user maps or undefines is an ordinary name."""
    ordinary = {name.encode() for name in (*dict(settings.names), *settings.undefine)}
    return [macro for macro in macro_table() if macro.cuda not in ordinary]


@cache
def hip_options() -> list[bytes]:
    """The macros that configure HIP's headers."""
    return [name.encode() for (name,) in read_rows("hip_options.tsv", 1)]


@cache
def guard_table() -> dict[bytes, bytes]:
    """CUDA's include guards, each with that of the header that replaces its header."""
    return {cuda.encode(): hip.encode() for cuda, hip, _, _ in read_rows("guards.tsv", 4) if hip}


@cache
def guard_sources() -> dict[bytes, dict[str, bytes]]:
    """For each HIP guard, the CUDA guard of each library that leads to it, the preferred one first."""
    sources: dict[bytes, dict[str, bytes]] = {}
    for cuda, hip, library, _ in sorted(read_rows("guards.tsv", 4), key=lambda row: "alias" in row[3]):
        sources.setdefault(hip.encode(), {}).setdefault(library, cuda.encode())
    return sources


def rename_switches(text: str, reverse: bool = False) -> str:
    """Rename the macros that a build defines to change what the vendor's headers do, but not `${NAME}`."""
    names = _switches(reverse)
    return re.sub(
        r"(?:(?<![\w{])|(?<=-[DU]))_*(?:CUDA|HIP)_\w+", lambda word: names.get(word[0], word[0]), text
    )


@cache
def _switches(reverse: bool) -> dict[str, str]:
    pairs = [
        (cuda, hip)
        for cuda, hip, _, _, flags, *_ in read_rows("api/emulated_runtime.tsv", 5)
        if flags == "switch"
    ]
    return {hip: cuda for cuda, hip in pairs} if reverse else dict(pairs)
