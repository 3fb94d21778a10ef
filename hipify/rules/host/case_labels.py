"""Drop `case` labels that repeat another in HIP, and those for a status that HIP never returns.

Before:
    void f(cudaError_t e) { switch (e) { case cudaErrorSyncDepthExceeded: case cudaSuccess: break; } }
Removes: case cudaErrorSyncDepthExceeded:
"""

from __future__ import annotations

import re

from hipify.edits import Span
from hipify.rewrite import Unit, forward
from hipify.rewrite.small_edits import delete
from hipify.tables.names import Name

_STATUS = (
    r"cudaError[A-Z]|\w+_(?:ERROR|STATUS)_|CUFFT_(?:\w*(?:ERROR|INVALID|MISSING|FAIL|NOT_|NO_|INCOMPLETE))"
)

_Label = tuple[Span, Name]


@forward(b"case")
def drop_labels(unit: Unit) -> None:
    same_value: dict[tuple[int, str], list[_Label]] = {}
    for keyword in unit.source.find(b"case"):
        name = unit.source.next_offset(keyword + len(b"case"))
        row = unit.names.get(word := unit.source.word_at(name))
        is_label = row and unit.source.token_after(name + len(word)) == b":"
        if not row or not is_label or not unit.is_open(name) or unit.source.directive_at(keyword):
            continue
        label = Span(keyword, unit.source.next_offset(name + len(word)) + 1)
        if _is_never_returned(row) and not unit.is_own(name):
            _drop(unit, label)
            unit.report(name, "case-label-absent", f"dropped this label: HIP never returns {row.cuda}")
        elif row.hip and not unit.is_dead(label.start):
            same_value.setdefault((_switch_at(unit, keyword), row.hip), []).append((label, row))
    for labels in same_value.values():
        if len(labels) > 1:
            _keep_one(unit, labels)


def _is_never_returned(row: Name) -> bool:
    """A status that a later ROCm adds stays, and is reported: a build on that release can return it."""
    return not row.hip and re.match(_STATUS, row.cuda) is not None


def _switch_at(unit: Unit, offset: int) -> int:
    return next(
        (node.start_byte for node in unit.syntax.enclosing(offset) if node.type == "switch_statement"), 0
    )


def _keep_one(unit: Unit, labels: list[_Label]) -> None:
    kept, general = min(labels, key=lambda label: "alias" in label[1].flags)
    for label, row in labels:
        if row.cuda != general.cuda and not unit.source.conditionals.exclude_each_other(
            label.start, kept.start
        ):
            _drop(unit, label)
            message = f"dropped this label: {row.cuda} and {general.cuda} are both {row.hip}"
            unit.report(label.start, "case-label-collapsed", message)


def _drop(unit: Unit, label: Span) -> None:
    line_start = unit.code.rfind(b"\n", 0, label.start) + 1
    is_alone = (
        not unit.text[line_start : label.start].strip()
        and not unit.text[label.end : unit.source.line_end(label.end)].strip()
    )
    delete(unit, line_start if is_alone else label.start, label.end)
