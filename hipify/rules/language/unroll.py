"""Drop each `#pragma unroll` that nvcc ignores and clang rejects."""

from __future__ import annotations

import re

from hipify.cpp.directives import Directive
from hipify.rewrite import Unit, forward
from hipify.rewrite.small_edits import delete
from hipify.rules.language.constants import constant_value
from hipify.rules.language.variables import variable_at

_UNROLL = rb"(?:no)?unroll\b"
_LOOP = rb"\s*+(?:\[\[[^]]*\]\]\s*)?(?:for|while|do)\b"
_STATEMENT_WORDS = frozenset(b"if switch return const int float double unsigned auto".split())


@forward(b"unroll", b"nounroll")
def drop_ignored_pragmas(unit: Unit) -> None:
    for directive in unit.source.directives:
        match = directive.keyword == b"pragma" and re.compile(_UNROLL).match(unit.code, directive.rest)
        if not match or not unit.is_open(directive.start):
            continue
        if reason := _lacks_loop(unit, directive) or _has_bad_count(unit, match.end(), directive.end):
            unit.report(directive.start, "unroll-dropped", f"dropped this pragma: {reason}")
            delete(unit, directive.start, directive.end)


def _lacks_loop(unit: Unit, directive: Directive) -> str:
    source = unit.source
    following = source.next_offset(directive.end)
    if re.compile(rb"#\s*pragma\s+" + _UNROLL).match(unit.code, following):
        return "another follows it"
    if re.compile(_LOOP).match(source.body, directive.end):
        return ""
    statement = re.compile(rb"\s*+(\w*+)\s*+(.?)").match(source.body, directive.end)
    may_be_macro = (
        statement and statement[1] and statement[1] not in _STATEMENT_WORDS and statement[2] == b"("
    )
    return "" if may_be_macro or unit.code[following : following + 1] == b"#" else "no loop follows it"


def _has_bad_count(unit: Unit, start: int, end: int) -> str:
    span = unit.source.trimmed(start, end)
    count = unit.code[slice(*span)]
    if not count or count.isdigit():
        return ""
    if (constant_value(unit.source, count) or 0) < 0:
        return "its count is negative"
    variable = variable_at(unit.source, span.start) if re.fullmatch(rb"[a-z_]\w*", count) else None
    is_template_parameter = (
        variable
        and variable.is_parameter
        and re.search(rb"template\s*<[^;{(]*\b" + count + rb"\b", unit.code)
    )
    return (
        "its count is not a constant"
        if variable and not variable.is_const and not is_template_parameter
        else ""
    )
