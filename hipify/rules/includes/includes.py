"""Point includes at ROCm's headers, and follow the project's own files when their names change.

Before: #include <cuda_fp16.h>
After: #include <hip/hip_fp16.h>
"""

from __future__ import annotations

from hipify.cpp.directives import Include
from hipify.cpp.types import vectors
from hipify.encoding import from_name
from hipify.facts import DriverHeader
from hipify.rewrite import Phase, Unit, forward, reverse
from hipify.rewrite.apis import ApiUse
from hipify.rewrite.includes import support_lines, support_name, vendor_row
from hipify.tables.headers import RUNTIME_HEADER, SUPPORT_PREFIX, Header

# Headers that share their counterpart with a commoner one, and the names that only they declare.
_NEEDED_FOR = {
    "cuda_profiler_api.h": {
        prefix + b"hipProfiler" + verb for prefix in (b"", b"hipify_") for verb in (b"Start", b"Stop")
    },
    "vector_functions.h": {b"make_" + name for name in vectors()},
}


@forward(b"include", b"include_next", b"import", phase=Phase.CLAIM, on_hip=True)
def translate_includes(unit: Unit) -> None:
    for include in unit.source.includes:
        if _follow_local(unit, include) or not unit.is_free(include.span.start):
            continue
        if row := vendor_row(unit, include):
            _translate(unit, include, row)


def _follow_local(unit: Unit, include: Include) -> bool:
    spelling = unit.context.local_includes.get(include.name)
    if spelling is not None and not support_name(include):
        unit.replace(*include.span, from_name(spelling))
    return spelling is not None


def _translate(unit: Unit, include: Include, row: Header) -> None:
    start, end = include.span
    is_too_new = row.since is not None and row.since > unit.settings.rocm
    unit.count(row.cuda, "" if is_too_new else row.hip, row.library)
    if not row.hip:
        detail = f". {row.note}" if row.note else ""
        unit.report(start, "unsupported-header", f"{include.name} has no counterpart in ROCm{detail}")
        return
    if row.since and is_too_new:
        needed, chosen = (".".join(map(str, version)) for version in (row.since, unit.settings.rocm))
        unit.report(start, "needs-newer-rocm", f"{row.hip} needs ROCm {needed}, not {chosen}")
    newline = unit.source.newline
    for macro in row.defines:
        if macro.encode() not in unit.source.words:
            unit.insert(include.directive.start, _definition(unit, include, macro))
    if row.hip.startswith(SUPPORT_PREFIX):
        lines = support_lines(unit, [row.hip.removeprefix(SUPPORT_PREFIX)], set())
        unit.replace(include.directive.start, end + 1, newline.join(lines))
    else:
        unit.replace(start, end, from_name(row.hip))


def _definition(unit: Unit, include: Include, macro: str) -> bytes:
    """A line to put in front of the directive, which keeps its indentation."""
    start = include.directive.start
    indent = unit.text[unit.code.rfind(b"\n", 0, start) + 1 : start]
    return b"#define " + macro.encode() + unit.source.newline + (b"" if indent.strip() else indent)


@reverse(b"include", b"include_next", b"import")
def restore_includes(unit: Unit) -> None:
    pending = [include for include in unit.source.includes if unit.is_free(include.span.start)]
    runtime_names = _runtime_spellings(unit, [each for each in pending if each.name == RUNTIME_HEADER])
    for include in pending:
        support = support_name(include)
        if not support and _follow_local(unit, include):
            continue
        rows = unit.headers.sources(SUPPORT_PREFIX + support if support else include.name)
        if not rows or (not support and unit.branches.is_hip_only(include.span.start)):
            continue
        row = _by_use(unit, rows)
        cuda = runtime_names.pop(0) if include.name == RUNTIME_HEADER else row.cuda
        if support:
            unit.replace(include.span.start - 1, include.span.end + 1, f"<{cuda}>".encode())
        else:
            unit.replace(*include.span, from_name(cuda))
        lines, end = [_definition(unit, include, macro) for macro in row.defines], include.directive.start
        for line in reversed(lines) if unit.text.endswith(b"".join(lines), 0, end) else ():
            if unit.is_free(end - 1):  # At the top of a file it may have gone with the prologue.
                unit.replace(end - len(line), end, b"")
            end -= len(line)


def _by_use(unit: Unit, rows: list[Header]) -> Header:
    """Of several headers that became one, the one that declares a name that the file will use."""
    for row in rows:
        if not unit.source.words.isdisjoint(_NEEDED_FOR.get(row.cuda, ())):
            return row
    if len(rows) > 1 and rows[0].library not in ("runtime", "driver", "device"):
        by_hip = unit.names.by_hip
        used = [by_hip[word][0].cuda for word in unit.source.words & by_hip.keys()]
        for row in rows:
            stem = row.cuda.partition(".")[0]
            if not stem.islower() and any(name.startswith(stem) for name in used):
                return row
    return rows[0]


def _runtime_spellings(unit: Unit, includes: list[Include]) -> list[str]:
    """One HIP header stands for both the runtime's and the driver's, so the names in use decide."""
    if not includes:
        return []
    # Projects write the two side by side. Further apart, they repeat one by accident.
    first, *others = (include.directive.start for include in includes)
    is_pair = bool(others) and unit.source.line_end(first) == others[0]
    context, words = ApiUse(unit), unit.source.words
    uses_driver = context.uses("driver") or b"HIPIFY_CUDA_VERSION" in words
    # With one line for both APIs, the other header has to come from elsewhere.
    has_driver = DriverHeader() in unit.facts and not unit.source.conditionals.include_guard
    if not others and has_driver and (context.uses("runtime") or b"dim3" in words):
        return ["cuda_runtime.h"]
    return ["cuda.h" if uses_driver or is_pair else "cuda_runtime.h", *["cuda_runtime.h"] * len(others)]
