"""Translate the header names that stand outside an `#include`: in `__has_include` and in macros.

Before:
    #if __has_include(<cuda_fp16.h>)
    #endif
After: __has_include(<hip/hip_fp16.h>)
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.edits import Span
from hipify.encoding import from_name, to_name
from hipify.facts import SUPPORT_FOLDER
from hipify.rewrite import Phase, Unit, forward, reverse
from hipify.tables.headers import SUPPORT_PREFIX

_PROBE = b"__has_include"


def _paths(unit: Unit) -> Iterator[tuple[str, Span]]:
    source = unit.source
    computed = {source.word_at(rest) for _, _, keyword, rest in source.directives if keyword == b"include"}
    operands = [
        source.body_of(each).start for name in computed for each in source.macro_directives.get(name, ())
    ]
    operands += [source.next_offset(offset + len(_PROBE)) + 1 for offset in source.find(_PROBE)]
    for opening in map(source.next_offset, operands):
        closing = {b"<": b">", b'"': b'"'}.get(unit.code[opening : opening + 1])
        end = unit.code.find(closing, opening + 1, source.line_end(opening)) if closing else -1
        path = to_name(unit.text[opening + 1 : end]) if end > 0 else ""
        if (
            path
            and unit.is_open(opening)
            and (path not in unit.context.local_includes or SUPPORT_FOLDER in path)
        ):
            yield path, Span(opening + 1, end)


@forward(_PROBE, b"include", phase=Phase.CLAIM)
def translate_paths(unit: Unit) -> None:
    for path, span in _paths(unit):
        row = unit.headers.get(path)
        if row and row.hip and not row.hip.startswith(SUPPORT_PREFIX):
            unit.replace(*span, from_name(row.hip))
            if unit.source.macro_body(span.start):
                for macro in row.defines:
                    unit.define(macro)
        elif row and unit.source.macro_body(span.start):
            unit.report(
                span.start, "unsupported-header", f"{path} cannot be included through a macro in ROCm"
            )
        elif row and row.hip and row.since is None:
            unit.replace(span.start - 1, span.end + 1, _probe_for(unit, row.hip.removeprefix(SUPPORT_PREFIX)))


def _probe_for(unit: Unit, support: str) -> bytes:
    """A header that we supply is always there. Without a support folder, it stands in the file itself."""
    if unit.context.support_dir is None:
        return b"<stddef.h>"
    unit.support.add(support)
    return from_name(f'"{unit.context.support_dir}/{support}"')


@reverse(_PROBE, b"include")
def restore_paths(unit: Unit) -> None:
    for path, span in _paths(unit):
        folder, _, name = path.rpartition("/")
        if folder.endswith(SUPPORT_FOLDER) and (rows := unit.headers.sources(SUPPORT_PREFIX + name)):
            unit.replace(span.start - 1, span.end + 1, f"<{rows[0].cuda}>".encode())
        elif (rows := unit.headers.sources(path)) and not unit.branches.is_hip_only(span.start):
            unit.replace(*span, rows[0].cuda.encode())
