"""Put what a file needs at its top: macros, support headers, and the runtime header that nvcc implied.

Before: __global__ void fill(int* p) { *p = 1; }
After: #include "hip/hip_runtime.h" __global__ void fill
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.conditionals import Branch
from hipify.cpp.directives import Include
from hipify.cpp.launches import LAUNCH_MACRO
from hipify.cpp.ranges import Ranges
from hipify.cpp.source import Source
from hipify.edits import Edit, Slot, Span
from hipify.rewrite import Phase, forward, reverse
from hipify.rewrite.includes import support_lines, support_name, vendor_row
from hipify.rewrite.unit import Unit, inline_support
from hipify.tables.headers import RUNTIME_HEADER, SUPPORT_PREFIX
from hipify.tables.macros import hip_options

_RUNTIME_LINE = f'#include "{RUNTIME_HEADER}"'.encode()


@forward(phase=Phase.PROLOGUE, on_hip=True)
def add_prologue(unit: Unit) -> None:
    if unit.context.fragment:
        return
    source = unit.source
    wanted: dict[str, list[str]] = {"define": [], "support": [], "include": []}
    for need in sorted(unit.needs):
        wanted[need.kind].append(need.name)
    # Reverse keeps the headers that stand for one of CUDA's, so they come last: the order then survives it.
    wanted["support"].sort(key=lambda name: bool(unit.headers.sources(SUPPORT_PREFIX + name)))
    included = {include.name for include in source.includes}
    lines = [f"#define {name}".encode() for name in wanted["define"] if name.encode() not in source.words]
    if wanted["support"]:
        lines += support_lines(unit, wanted["support"], _present_support(unit))
    if not unit.written_for_hip and _lacks_runtime(unit, source.includes):
        lines.append(_RUNTIME_LINE)
    lines += [f"#include <{name}>".encode() for name in wanted["include"] if name not in included]
    if lines:
        lines[:0] = _hip_options(unit)
        offset, before, after = _place(source)
        unit.edits.append(Edit(offset, offset, before + source.newline.join(lines) + after, Slot.PROLOGUE))


def _hip_options(unit: Unit) -> Iterator[bytes]:
    """The project sets these before it includes HIP's headers, and the prologue now includes them sooner."""
    for option in hip_options():
        row = unit.names.get(option.replace(b"HIP", b"CUDA"))
        for name in [option, row.cuda.encode()] if row and row.hip.encode() == option else [option]:
            if not unit.preprocessor.is_macro(name):
                continue
            found = unit.preprocessor.definitions(name, len(unit.code))
            is_for_hip = any(each.is_hip_only for each in unit.model.declarations(name))
            if not found and _is_undefined_first(unit, name):
                yield b"#undef " + option
            elif len(found) == 1 and (is_for_hip or unit.preprocessor.is_defined(name, len(unit.code))):
                yield b" ".join([b"#define", option, *found[0].body])
            elif (found and name != option) or any(not _is_optional(unit, each.path) for each in found):
                message = f"{name.decode()} may be defined too late: HIP's headers are now included here"
                unit.report(_place(unit.source)[0], "option-after-include", message)


def _is_undefined_first(unit: Unit, name: bytes) -> bool:
    """The file takes back an option of the build's before it includes anything that may read it."""
    source = unit.source
    readers = (each.directive.start for each in source.includes if not _is_standard(unit, each))
    directives = source.directives_before(name, next(readers, 0))
    return any(each.keyword == b"undef" and not unit.is_dead(each.start) for each in directives)


def _is_optional(unit: Unit, path: str) -> bool:
    """Such a header with HIP's options belongs to the project's own port, which a switch turns on."""
    return unit.context.graph is not None and unit.context.graph.is_optional(path)


def _present_support(unit: Unit) -> set[str]:
    present = set(map(_inline_name, inline_support(unit.source)))
    for include in unit.source.includes:
        row = vendor_row(unit, include)
        if not unit.source.conditionals.is_conditional(include.directive.start):
            present.add(support_name(include) or (row.hip.removeprefix(SUPPORT_PREFIX) if row else ""))
    return present


def _lacks_runtime(unit: Unit, includes: list[Include]) -> bool:
    """nvcc compiles this file, and the file does not include the runtime before all that may need it."""
    source = unit.source
    if not _is_gpu_source(unit) and not _includes_runtime_as_c(unit):
        return False
    first_code = len(source.body) - len(source.body.lstrip())
    for include in includes:
        start = include.directive.start
        if first_code < start:
            break
        row = vendor_row(unit, include)
        if RUNTIME_HEADER in (include.name, row and row.hip):
            if not source.conditionals.is_conditional(start):
                return False
        elif not support_name(include) and not _is_standard(unit, include):
            break
    return True


def _includes_runtime_as_c(unit: Unit) -> bool:
    """CUDA's headers can be included inside `extern "C"`. HIP's must have been included before."""
    source = unit.source
    for include in source.includes if b"extern" in source.words else ():
        start, row = include.directive.start, vendor_row(unit, include)
        is_runtime = (row.hip if row else include.name).startswith("hip/hip_runtime")
        is_in_braces = is_runtime and source.body.count(b"{", 0, start) > source.body.count(b"}", 0, start)
        if is_in_braces and not source.conditionals.is_conditional(start):
            return True
    return False


def _is_gpu_source(unit: Unit) -> bool:
    source = unit.source
    if unit.context.role != "source" or source.suffix in (".cu", ".hip"):
        return unit.context.role == "source"
    # Under another name, only code that no host compiler accepts shows that it is.
    marks = [*source.find(b"__global__"), *(launch.opening.start for launch in source.launches)]
    marks += source.find(LAUNCH_MACRO)
    return any(not source.conditionals.is_conditional(at) and not source.directive_at(at) for at in marks)


def _is_standard(unit: Unit, include: Include) -> bool:
    """It looks like a header of the system, which needs nothing from the runtime."""
    is_nested = "/" in include.name and not include.name.startswith("sys/")
    if include.quoted or is_nested or include.name in unit.context.local_includes:
        return False
    return not (unit.headers.get(include.name) or unit.headers.sources(include.name))


def _place(source: Source) -> tuple[int, bytes, bytes]:
    """Where the lines go, and the line ends to put before and after them."""
    code, newline = source.code, source.newline
    first = source.next_offset(0)
    guard = source.conditionals.include_guard
    once = source.pragma_at(first) == b"once"
    if guard or once:
        offset = source.line_end(guard.start if guard else first)
        return offset, b"" if code[offset - 1] == ord("\n") else newline, newline
    # After the licence, but not between a comment and what it describes.
    offset = line = 0
    while (end := code.find(b"\n", line, first) + 1) > 0:
        offset = offset if source.text[line:end].strip() else end
        line = end
    is_directive = code[first : first + 1] == b"#"
    return line if is_directive and not offset else offset, b"", newline * (1 if is_directive else 2)


@reverse(phase=Phase.CLAIM)
def remove_prologue(unit: Unit) -> None:
    source = unit.source
    lines = [Span(branch.directive.start, source.line_end(branch.end)) for branch in inline_support(source)]
    # In a source the runtime comes before every header that stands for one of CUDA's.
    is_before_runtime = _is_gpu_source(unit)
    for include in source.includes:
        name = support_name(include)
        is_before_runtime &= name is not None
        is_added = name and (is_before_runtime or not unit.headers.sources(SUPPORT_PREFIX + name))
        if is_added and unit.is_free(include.span.start):
            lines.append(Span(include.directive.start, source.line_end(include.directive.start)))
    lines += _repeated_options(unit)
    for start, end in _with_runtime_line(unit, list(Ranges(lines))):
        blank = source.newline if unit.text.startswith(source.newline, end) else b""
        if blank and _comes_back(source, start, end + len(blank), blank * 2):
            end += len(blank)
        unit.claim(start, end)
        unit.edits.append(Edit(start, end, _includes_behind(unit, start, end)))


def _repeated_options(unit: Unit) -> Iterator[Span]:
    source = unit.source
    for option in hip_options():
        for first in source.macro_directives.get(option, [])[:1]:
            is_at_top = all(
                each.keyword in (b"define", b"undef", b"pragma", b"ifndef")
                for each in source.directives
                if each < first
            )
            is_repeated = unit.model.declarations(option)[1:] or (
                first.keyword == b"undef" and source.macro_directives[option][1:]
            )
            if is_at_top and not source.body[: first.start].strip() and is_repeated:
                yield Span(first.start, source.line_end(first.start))


def _includes_behind(unit: Unit, start: int, end: int) -> bytes:
    """The CUDA includes that the inline headers in a range took the place of."""
    source = unit.source
    if _is_gpu_source(unit) and start <= source.next_offset(0):
        return b""
    names = (_inline_name(branch) for branch in inline_support(source) if start <= branch.start < end)
    rows = (unit.headers.sources(SUPPORT_PREFIX + name) for name in dict.fromkeys(names))
    return b"".join(f"#include <{row[0].cuda}>".encode() + source.newline for row in rows if row)


def _inline_name(guard: Branch) -> str:
    return guard.condition.removeprefix(b"!defined HIPIFY_")[:-2].decode(errors="replace").lower() + ".h"


def _with_runtime_line(unit: Unit, runs: list[Span]) -> list[Span]:
    """The runtime's include goes too, if a translation would put exactly that line back."""
    source, newline = unit.source, unit.source.newline
    includes = [include for include in source.includes if unit.is_free(include.span.start)]
    line = next((each for each in includes if not support_name(each)), None)
    if not line or not unit.text.startswith(_RUNTIME_LINE + newline, line.directive.start):
        return runs
    longer = list(Ranges([*runs, Span(line.directive.start, source.line_end(line.directive.start))]))
    start, end = longer[0]
    is_spaced = unit.text.startswith(newline, end) and _comes_back(
        source, start, end + len(newline), newline * 2
    )
    if line.span.start > end or not (is_spaced or _comes_back(source, start, end, newline)):
        return runs
    return longer if _lacks_runtime(unit, [each for each in includes if each is not line]) else runs


def _comes_back(source: Source, start: int, end: int, ending: bytes) -> bool:
    return _place(Source(source.text[:start] + source.text[end:], source.path)) == (start, b"", ending)
