"""Translate the header names that stand outside an `#include`: in `__has_include` and in macros."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.edits import Span
from hipify.encoding import from_name
from hipify.rewrite import Phase, Unit, forward, reverse
from hipify.tables.headers import SUPPORT_PREFIX

_PROBE = b"__has_include"
_OPENS_A_PATH = rb'\w+\s*\(?\s*[<"]'
_PATH = rb'[\w./+-]+(?=[>"])'


def _paths(unit: Unit) -> Iterator[tuple[str, Span]]:
    source = unit.source
    operands = [rest for _, _, keyword, rest in source.directives if keyword == b"include"]
    computed = {source.word_at(at) for at in operands if not unit.code.startswith((b"<", b'"'), at)}
    definitions = (
        at for name in computed for at in source.find(name) if source.token_before(at) == b"define"
    )
    for offset in (*source.find(_PROBE), *definitions):
        opening = re.compile(_OPENS_A_PATH).match(unit.code, offset)
        path = opening and re.compile(_PATH).match(unit.text, opening.end())
        if path and unit.is_open(offset) and path[0].decode() not in unit.context.local_includes:
            yield path[0].decode(), Span(*path.span())


@forward(_PROBE, b"include", phase=Phase.CLAIM)
def translate_paths(unit: Unit) -> None:
    for path, span in _paths(unit):
        row = unit.headers.get(path)
        if row and row.hip and not row.hip.startswith(SUPPORT_PREFIX):
            unit.replace(*span, from_name(row.hip))
            if unit.old_syntax.macro_body(span.start):
                unit.needs.update(f"define:{macro}" for macro in row.defines)
        elif row and unit.old_syntax.macro_body(span.start):
            unit.report(
                span.start, "unsupported-header", f"{path} cannot be included through a macro in ROCm"
            )


@reverse(_PROBE, b"include")
def restore_paths(unit: Unit) -> None:
    for path, span in _paths(unit):
        if (rows := unit.headers.sources(path)) and not unit.branches.is_hip_only(span.start):
            unit.replace(*span, from_name(rows[0].cuda))
