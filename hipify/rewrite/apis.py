"""CUDA's runtime and driver APIs are one in HIP. Tell which of them a piece of HIP code came from."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

from hipify.cpp.nodes import span_of
from hipify.edits import Span
from hipify.rewrite.unit import Unit
from hipify.tables.names import Name

APIS = frozenset({"runtime", "driver"})
_DRIVER_POINTER = b"hipDeviceptr_t"
_VOID_CASTS = tuple(
    cast + const + b"void" for cast in (b"(", b"reinterpret_cast<") for const in (b"", b"const")
)


def is_cudas_too(rows: list[Name]) -> bool:
    """A target that only aliases lead to, such as `__half`, is CUDA's main spelling as well."""
    return any(row.cuda == row.hip for row in rows) or all("alias" in row.flags for row in rows)


class ApiUse:
    """Where a file uses names that only the runtime has, and names that only the driver has."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._offsets: dict[str, list[int]] = {"runtime": [], "driver": []}
        for word, offset in unit.source.find_all(unit.names.hip_words):
            # The runtime's handles point at the driver's structs, so those tell nothing.
            libraries = {row.library for row in unit.names.by_hip[word] if not row.cuda.endswith("_st")}
            if len(libraries) == 1 and libraries < APIS and not is_cudas_too(unit.names.by_hip[word]):
                self._offsets[libraries.pop()].append(offset)
        for library, offset in self._by_pointers():
            self._offsets[library].append(offset)
        for offsets in self._offsets.values():
            offsets.sort()

    def _by_pointers(self) -> Iterator[tuple[str, int]]:
        """Some calls of both APIs have one HIP name, but each API passes its own kind of pointer."""
        unit, source = self._unit, self._unit.source
        variables = {source.token_after(at + len(_DRIVER_POINTER)) for at in source.find(_DRIVER_POINTER)}
        yield from (("driver", at) for _, at in source.find_all(variables))
        for call in unit.calls(
            *(w for w in source.words if w.startswith((b"hipMalloc", b"hipFunc", b"hipFree")))
        ):
            for first in call.arguments[:1]:
                found = (
                    unit.model.type_of(first)
                    if variables and source.word_at(call.name.start) == b"hipFree"
                    else None
                )
                if (found and found.is_pointer) or b"".join(unit.code[slice(*first)].split()).startswith(
                    _VOID_CASTS
                ):
                    yield "runtime", call.name.start

    def uses(self, library: str) -> bool:
        return bool(self._offsets[library])

    def library_at(self, offset: int) -> str:
        """Judged by the statement, else by the function, else by the file."""
        if not self.uses("driver") or not self.uses("runtime"):
            return "driver" if self.uses("driver") else "runtime"
        functions = [span_of(each.node) for each in self._unit.model.functions_around(offset)]
        around = functions[-1] if functions else self._unit.source.macro_body(offset)
        for region in (span_of(self._unit.syntax.statement(offset)), around):
            runtime, driver = (self._count(library, region) for library in ("runtime", "driver"))
            if runtime != driver:
                return "driver" if driver > runtime else "runtime"
        return "runtime"

    def library_in(self, region: Span) -> str:
        return "driver" if self._count("driver", region) > self._count("runtime", region) else "runtime"

    def _count(self, library: str, region: Span | None) -> int:
        offsets = self._offsets[library]
        return bisect_left(offsets, region.end) - bisect_left(offsets, region.start) if region else 0
