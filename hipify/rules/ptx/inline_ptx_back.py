"""Turn the calls that `inline_ptx` writes back into `asm` statements.

Before: __device__ void f() { HIPIFY_PTX_VOLATILE((), _ptx::clobber_memory()); }
After: asm volatile("" ::: "memory");
"""

from __future__ import annotations

import re

from hipify.cpp import brackets
from hipify.edits import Span
from hipify.ptx import to_cpp, to_ptx
from hipify.rewrite import Unit, reverse
from hipify.rewrite.asm import CARRY_DECLARATION, DIRECTIONS, ONE_OF, SHARED_CARRY

_KEYWORDS = {b"HIPIFY_PTX": b"asm", b"HIPIFY_PTX_VOLATILE": b"asm volatile"}
_OPERAND = rb"\s*+(,)\s*+(_ptx::(?:(input|output|update)_([hrlfdn])|clobber_memory(?=\(\)))\()"
_PREFIXES = {word.encode(): prefix.encode() for prefix, word in DIRECTIONS.items()}
_OUTPUTS, _INPUTS, _CLOBBERS = 1, 2, 3

_Change = tuple[int, int, bytes]


@reverse(*_KEYWORDS, SHARED_CARRY.encode())
def restore_inline_ptx(unit: Unit) -> None:
    is_complete = True
    for offset in unit.uses(*_KEYWORDS):
        if unit.source.token_before(offset) == b"define":
            continue
        try:
            changes = _changes(unit, offset)
        except to_cpp.UnsupportedError as reason:
            unit.report(offset, "ptx-irreversible", f"this statement has no PTX form: {reason}")
            is_complete = False
            continue
        unit.rename(offset, _KEYWORDS[unit.source.word_at(offset)])
        for start, end, text in changes:
            unit.replace(start, end, text)
    for offset in unit.source.find(SHARED_CARRY.encode()) if is_complete else ():
        start = offset - CARRY_DECLARATION.index(SHARED_CARRY.encode())
        if unit.text.startswith(CARRY_DECLARATION, start):
            unit.replace(start, start + len(CARRY_DECLARATION), b"")


def _changes(unit: Unit, offset: int) -> list[_Change]:
    head = re.compile(rb"\w+\s*(\()\s*(\()").match(unit.code, offset)
    closing, body_end = (brackets.closing(unit.code, head.start(group)) if head else None for group in (1, 2))
    if not head or closing is None or body_end is None:
        raise to_cpp.UnsupportedError("its instructions do not stand in parentheses.")
    changes, count, end = _operands(unit, body_end + 1, closing)
    if unit.code[end:closing].strip():
        raise to_cpp.UnsupportedError("an operand has no constraint.")
    if (
        unit.source.word_at(head.end()) == ONE_OF
        and (listed := unit.syntax.call(head.end()))
        and listed.arguments
    ):
        start, end = listed.arguments[0]
        return [*changes, (head.start(2), start, b""), (end, body_end + 1, b"")]
    runs = _runs(unit, head.end(), body_end)
    texts = [
        " ".join(to_ptx.statement(unit.code[slice(*each)].decode("latin-1")) for each in run) for run in runs
    ]
    to_cpp.translate(" ".join(texts), count)
    changes += [
        (run[0].start, run[-1].end, f'"{text}"'.encode()) for run, text in zip(runs, texts, strict=True)
    ]
    return [*changes, (head.start(2), head.end(), b"" if runs else b'""'), (body_end, body_end + 1, b"")]


def _runs(unit: Unit, start: int, end: int) -> list[list[Span]]:
    """The statements, grouped into those that have one space between them."""
    runs: list[list[Span]] = []
    for match in re.compile(rb"[{}]|[^;\s][^;]*+;?").finditer(unit.code, start, end):
        if not runs or unit.text[runs[-1][-1].end : match.start()] != b" ":
            runs.append([])
        runs[-1].append(Span(*match.span()))
    return runs


def _operands(unit: Unit, start: int, end: int) -> tuple[list[_Change], int, int]:
    """The changes, the number of operands, and where the last one ends."""
    changes: list[_Change] = []
    section = count = 0
    while match := re.compile(_OPERAND).match(unit.code, start, end):
        start = (brackets.closing(unit.code, match.end() - 1) or end) + 1
        if match[3]:
            own, text = (
                _INPUTS if match[3] == b"input" else _OUTPUTS,
                b'"%s%s"(' % (_PREFIXES[match[3]], match[4]),
            )
        else:
            own, text = _CLOBBERS, b'"memory"'
        if own < section:
            return changes, count, match.start()
        if own > section:
            changes.append((*match.span(1), b""))
            text = b":" * (own - section) + b" " + text
        changes.append((match.start(2), start if own == _CLOBBERS else match.end(), text))
        section, count = own, count + (own != _CLOBBERS)
    return changes, count, start
