"""Give HIP's identifiers their CUDA names, choosing between the runtime's and the driver's by context."""

from __future__ import annotations

import re
from bisect import bisect_left

from hipify.cpp.nodes import span_of
from hipify.edits import Span
from hipify.rewrite import Phase, Unit, reverse
from hipify.rules.names.names import fits, qualified_names
from hipify.tables.names import Name

_DRIVER_POINTER = b"hipDeviceptr_t"
_CASTS_ITS_POINTER = rb"hip(?:Malloc|Func)\w*\s*\(\s*(?:\(|reinterpret_cast\s*<)\s*(?:const\s+)?void\b"
_FREES = re.compile(rb"\bhipFree\s*\(\s*(\w+)\s*\)")
_DECLARES_POINTER = re.compile(rb"\b(?:void|char|int|long|float|double)\s*\*\s*(\w+)")
_RIVALS = frozenset({"runtime", "driver"})


class Context:
    """Where a file uses names that only the runtime has, and names that only the driver has."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._offsets: dict[str, list[int]] = {"runtime": [], "driver": []}
        for word, offset in unit.source.find_all(unit.names.hip_words):
            # The runtime's handles point at the driver's structs, so those tell nothing.
            libraries = {row.library for row in unit.names.by_hip[word] if not row.cuda.endswith("_st")}
            if len(libraries) == 1 and libraries < _RIVALS and not _is_cudas_too(unit.names.by_hip[word]):
                self._offsets[libraries.pop()].append(offset)
        self._add_pointer_evidence()
        for offsets in self._offsets.values():
            offsets.sort()

    def _add_pointer_evidence(self) -> None:
        """Some calls of both APIs have one HIP name, but each API passes its own kind of pointer."""
        source = self._unit.source
        variables = {source.token_after(at + len(_DRIVER_POINTER)) for at in source.find(_DRIVER_POINTER)}
        self._offsets["driver"] += (at for _, at in source.find_all(variables))
        self._offsets["runtime"] += (call.start() for call in re.finditer(_CASTS_ITS_POINTER, source.code))
        if variables:
            plain = set(_DECLARES_POINTER.findall(source.code)) - variables
            self._offsets["runtime"] += (
                call.start() for call in _FREES.finditer(source.code) if call[1] in plain
            )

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


@reverse(phase=Phase.RENAME)
def restore_names(unit: Unit) -> None:
    by_hip = unit.names.by_hip
    context = Context(unit)
    for key, span in qualified_names(unit, unit.names.qualified_hip_heads, unit.names.hip_words):
        unit.replace(*span, by_hip[key][0].cuda.encode())
    for word, offset in unit.source.find_all(unit.names.hip_words):
        rows = by_hip[word]
        if _is_cudas_too(rows) or not unit.is_free(offset):
            continue
        row = _choose(unit, rows, context, offset)
        if fits(unit, offset, word, row) and (row.support or not unit.branches.is_hip_only(offset)):
            unit.rename(offset, row.cuda.encode())
    _report_what_is_left(unit)


def _is_cudas_too(rows: list[Name]) -> bool:
    """A target that only aliases lead to, such as `__half`, is CUDA's main spelling as well."""
    return any(row.cuda == row.hip for row in rows) or all("alias" in row.flags for row in rows)


def _choose(unit: Unit, rows: list[Name], context: Context, offset: int) -> Name:
    if unit.source.token_before(offset) in (b"enum", b"struct"):
        rows = [row for row in rows if not row.cuda.endswith("_t")] or rows  # A typedef cannot stand there.
    else:
        rows = [row for row in rows if "alias" not in row.flags] or rows
    libraries = {row.library for row in rows}
    if len(libraries) == 1 or "custom" in libraries:
        return rows[0]
    if libraries >= _RIVALS:
        wanted = context.library_at(offset)
        return next(row for row in rows if row.library == wanted)
    seen = (row for row in rows if unit.sees(row.library))
    return next(seen, rows[0])


def _report_what_is_left(unit: Unit) -> None:
    """HIP's own extensions have no row. They are told from the project's names by their prefix."""
    prefixes = (b"hipExt", b"hipDrv", b"__hip_", b"__builtin_amdgcn", b"__ockl_", b"__ocml_", b"unsafeAtomic")
    words = {word for word in unit.source.words if word.startswith(prefixes)}
    for word, offset in unit.uses_of(words):
        if not unit.branches.is_hip_only(offset):
            unit.report(
                offset, "hip-only-name", f"{word.decode(errors='replace')} has no counterpart in CUDA"
            )
