"""Drop each `#pragma unroll` that nvcc ignores and clang rejects.

Before:
    __device__ void f(int n) {
    #pragma unroll n
      for (int i = 0; i < n; ++i) {}
    }
Removes: #pragma unroll n
"""

from __future__ import annotations

from hipify.cpp.directives import Directive
from hipify.cpp.source import Source
from hipify.rewrite import Unit, forward
from hipify.rewrite.small_edits import delete

_PRAGMAS = (b"unroll", b"nounroll")
_LOOPS = (b"for", b"while", b"do", b"[")


@forward(*_PRAGMAS)
def drop_ignored_pragmas(unit: Unit) -> None:
    for directive in unit.source.directives:
        if not _is_unroll(unit.source, directive) or not unit.is_open(directive.start):
            continue
        if reason := _lacks_loop(unit, directive) or _has_bad_count(unit, directive):
            unit.report(directive.start, "unroll-dropped", f"dropped this pragma: {reason}")
            delete(unit, directive.start, directive.end)


def _is_unroll(source: Source, directive: Directive) -> bool:
    return directive.keyword == b"pragma" and source.word_at(directive.rest) in _PRAGMAS


def _lacks_loop(unit: Unit, directive: Directive) -> str:
    source = unit.source
    following = source.next_offset(directive.end)
    if other := source.directive_at(following):
        return "another follows it" if _is_unroll(source, other) else ""
    word = source.token_after(following)
    if word in _LOOPS or unit.preprocessor.is_macro(word):
        return ""
    is_call = word not in (b"if", b"switch", b"return") and unit.syntax.call(following)
    may_be_macro = source.word_at(following) and is_call and not unit.model.lookup(following)
    return "" if may_be_macro else "no loop follows it"


def _has_bad_count(unit: Unit, directive: Directive) -> str:
    source, model = unit.source, unit.model
    count = source.trimmed(directive.rest + len(source.word_at(directive.rest)), directive.end)
    text = unit.code[slice(*count)]
    if not text or text.isdigit():
        return ""
    if (model.value_of(count) or 0) < 0:
        return "its count is negative"
    for each in model.lookup(count.start) if text == source.word_at(count.start) else ():
        types = model.types_declared(each)
        if each.kind == "parameter" or (each.kind == "variable" and types and not types[0].is_const):
            return "its count is not a constant"
    return ""
