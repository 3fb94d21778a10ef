"""Give HIP's identifiers their CUDA names, choosing between the runtime's and the driver's by context.

Before: hipError_t status = hipDeviceReset();
After: cudaError_t status = cudaDeviceReset();
"""

from __future__ import annotations

from hipify.rewrite import Phase, Unit, reverse
from hipify.rewrite.apis import APIS, ApiUse, is_cudas_too
from hipify.rewrite.table_names import fits, qualified_names
from hipify.tables.names import Name


@reverse(phase=Phase.RENAME)
def restore_names(unit: Unit) -> None:
    by_hip = unit.names.by_hip
    context = ApiUse(unit)
    for key, span in qualified_names(unit, unit.names.qualified_hip_heads, unit.names.hip_words):
        unit.replace(*span, by_hip[key][0].cuda.encode())
    for word, offset in unit.source.find_all(unit.names.hip_words):
        rows = by_hip[word]
        if is_cudas_too(rows) or not unit.is_free(offset):
            continue
        row = _choose(unit, rows, context, offset)
        if fits(unit, offset, word, row) and (row.support or not unit.branches.is_hip_only(offset)):
            unit.rename(offset, row.cuda.encode())
    _report_what_is_left(unit)


def _choose(unit: Unit, rows: list[Name], context: ApiUse, offset: int) -> Name:
    if unit.source.token_before(offset) in (b"enum", b"struct"):
        rows = [row for row in rows if not row.cuda.endswith("_t")] or rows  # A typedef cannot stand there.
    else:
        rows = [row for row in rows if "alias" not in row.flags] or rows
    libraries = {row.library for row in rows}
    if len(libraries) == 1 or "custom" in libraries:
        return rows[0]
    if libraries >= APIS:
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
