"""Drop `case` labels that repeat another in HIP, and those for a status that HIP never returns."""

from __future__ import annotations

import re

from hipify.cpp.old_brackets import Block
from hipify.edits import Span
from hipify.rewrite import Unit, forward
from hipify.rewrite.small_edits import delete
from hipify.tables.names import Name

_LABEL = rb"case\s++((?:cu|CU|nv|NV|nccl)\w++)\s*+:(?!:)"
_STATUS = (
    r"cudaError[A-Z]|\w+_(?:ERROR|STATUS)_|CUFFT_(?:\w*(?:ERROR|INVALID|MISSING|FAIL|NOT_|NO_|INCOMPLETE))"
)

_Label = tuple[Span, Name]


@forward(b"case")
def drop_labels(unit: Unit) -> None:
    same_value: dict[tuple[Block | None, str], list[_Label]] = {}
    for match in re.finditer(_LABEL, unit.code):
        row = unit.names.get(match[1])
        if not row or not unit.is_open(match.start(1)) or unit.source.directive_at(match.start()):
            continue
        label = Span(*match.span())
        if _is_never_returned(row) and not unit.is_own(match.start(1)):
            _drop(unit, label)
            unit.report(
                match.start(1), "case-label-absent", f"dropped this label: HIP never returns {row.cuda}"
            )
        elif row.hip and not unit.is_dead(label.start):
            same_value.setdefault((_switch_at(unit, label.start), row.hip), []).append((label, row))
    for labels in same_value.values():
        if len(labels) > 1:
            _keep_one(unit, labels)


def _is_never_returned(row: Name) -> bool:
    """A status that a later ROCm adds stays, and is reported: a build on that release can return it."""
    return not row.hip and re.match(_STATUS, row.cuda) is not None


def _switch_at(unit: Unit, offset: int) -> Block | None:
    blocks = unit.source.brackets.enclosing(offset)
    return next((block for block in blocks if b"switch" in unit.source.body[slice(*block.head)]), None)


def _keep_one(unit: Unit, labels: list[_Label]) -> None:
    kept, general = min(labels, key=lambda label: "alias" in label[1].flags)
    for label, row in labels:
        if row.cuda != general.cuda and not _exclude_each_other(unit, label.start, kept.start):
            _drop(unit, label)
            message = f"dropped this label: {row.cuda} and {general.cuda} are both {row.hip}"
            unit.report(label.start, "case-label-collapsed", message)


def _exclude_each_other(unit: Unit, first: int, second: int) -> bool:
    enclosing = unit.source.conditionals.enclosing
    return any(a is not b and a.chain is b.chain for a in enclosing(first) for b in enclosing(second))


def _drop(unit: Unit, label: Span) -> None:
    line_start = unit.code.rfind(b"\n", 0, label.start) + 1
    is_alone = (
        not unit.text[line_start : label.start].strip()
        and not unit.text[label.end : unit.source.line_end(label.end)].strip()
    )
    delete(unit, line_start if is_alone else label.start, label.end)
