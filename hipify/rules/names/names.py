"""Rename CUDA's identifiers by the tables, and report those that have no counterpart.

Before: cudaMalloc(&p, n);
After: hipMalloc(&p, n);
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from hipify.cpp.model import Model
from hipify.edits import Edit, Span
from hipify.facts import Fact
from hipify.rewrite import Phase, Unit, forward, survey
from hipify.rewrite.table_names import fits, names_behind_aliases, qualified_names
from hipify.tables.names import Name, name_table

_BEFORE_A_MEMBER = frozenset(b".>")


class AliasesNamespace(Fact, frozen=True):
    """It opens a namespace of CUDA's, or gives it another name."""


@survey(b"namespace", b"define")
def find_aliases(model: Model) -> Iterator[Fact]:
    source = model.source
    for _, offset in source.find_all(name_table(model.settings).qualified_heads):
        ends_a_macro = (body := source.macro_body(offset)) and source.name_chain(offset)[-1].end == body.end
        if ends_a_macro or b"namespace" in source.tokens_before(offset, 4):
            yield AliasesNamespace()


@forward(phase=Phase.RENAME, on_hip=True)
def rename(unit: Unit) -> None:
    names = unit.names
    hidden = names_behind_aliases(unit) if AliasesNamespace() in unit.facts else ()
    for key, span in chain(qualified_names(unit, names.qualified_heads, names.words), hidden):
        if (row := names.get(key)) and not _is_in_own_namespace(unit, key, span):
            _apply(unit, span, row)
    for word in sorted(unit.source.present(names.words)):
        row = names.get(word)
        offsets = unit.free_among(unit.source.find(word))
        if row and offsets and _is_plain(unit, word, row):
            hip = row.hip.encode()
            unit.edits += [Edit(offset, offset + len(word), hip) for offset in offsets if hip != word]
            unit.counts[row.cuda, row.hip, row.library] += len(offsets)
        elif row:
            for offset in offsets:
                if fits(unit, offset, word, row):
                    _apply(unit, Span(offset, offset + len(word)), row)


def _is_in_own_namespace(unit: Unit, key: bytes, span: Span) -> bool:
    """Projects have a namespace `cuda` too, with a `memcpy_async` or a `ceil_div` of their own."""
    scope, _, word = key.rpartition(b"::")
    found = unit.own.declarations(word) if scope == b"cuda" and word != b"std" else ()
    return any(each in found for each in (unit.model.lookup(span.end - len(word)) if found else ()))


def _is_plain(unit: Unit, word: bytes, row: Name) -> bool:
    """Every use is simply renamed, as nearly all are, so none needs a closer look."""
    if not row.hip or row.since or row.support or row.emulated or row.kind in ("member", "namespace"):
        return False
    if "differs" in row.flags or unit.written_for_hip or unit.own.is_declared(word):
        return False
    return _BEFORE_A_MEMBER.isdisjoint(unit.source.bytes_before(word))


def _apply(unit: Unit, span: Span, row: Name) -> None:
    is_hip_code = unit.written_for_hip or unit.branches.is_hip_only(span.start)
    if is_hip_code and (
        row.hip == row.cuda or (row.emulated and row.cuda.startswith(("_", "atomic", "warp")))
    ):
        return  # HIP has built-ins of the same names, and this code means those.
    is_too_new = row.since is not None and row.since > unit.settings.rocm
    target = "" if is_too_new or "breaks" in row.flags else row.hip
    if target or not unit.is_dead(span.start):
        unit.count(row.cuda, target, row.library)
    if row.hip:
        unit.replace(*span, row.hip.encode())
    if row.support:
        unit.require(row.support)
    detail = f". {row.note}" if row.note else ""
    if not row.hip:
        unit.claim(*span)
        unit.report(span.start, "unsupported-name", f"{row.cuda} has no counterpart in ROCm{detail}")
    elif row.since and is_too_new:
        needed, chosen = (".".join(map(str, version)) for version in (row.since, unit.settings.rocm))
        unit.report(span.start, "needs-newer-rocm", f"{row.hip} needs ROCm {needed}, not {chosen}")
    elif "breaks" in row.flags:
        unit.report(span.start, "call-differs", f"{row.hip} is not called like {row.cuda}{detail}")
    elif "differs" in row.flags and "benign" not in row.flags:
        unit.report(span.start, "signature-differs", f"{row.hip} differs from {row.cuda}{detail}")
