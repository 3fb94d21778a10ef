"""Report numbers that stand for constants which ROCm numbers differently: CUBLAS_OP_N is 111 there."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from hipify.cpp.old_brackets import closing
from hipify.edits import Span
from hipify.rewrite import Unit, forward
from hipify.tables.files import read_rows

_NUMBER = rb"(-?\d+)[uU]?(?![\w.])"
_NUMBER_AFTER = rb"\s*(?:[=!<>]=|[<>=])\s*" + _NUMBER
_NUMBER_BEFORE = rb"(?<![\w.])(-?\d+)\s*[=!]=\s*\Z"
_DECLARED = rb"\s+(?:const\s+)?&?\s*([A-Za-z_]\w*)\s*(?=[=,;)])"
_AS_INTEGER = rb"(?:\((?:int|unsigned)\)|static_cast\s*<\s*(?:int|unsigned)\s*>\s*\(|\[)\s*\Z"
_AS_TRUTH_BEFORE = rb"(?:!|\bif\s*\()\s*\Z"


class Enumeration(NamedTuple):
    name: str
    changed: frozenset[int]

    @property
    def is_result(self) -> bool:
        """Success is 0 everywhere, and the other numbers are mostly just printed or passed on."""
        return bool(re.search("Status|Error|Result", self.name))


@cache
def _renumbered() -> dict[bytes, str]:
    return {name.encode(): values for name, values in read_rows("renumbered.tsv", 2)}


@forward(*_renumbered())
def report_numbers(unit: Unit) -> None:
    seen: set[tuple[bytes, Span]] = set()
    for word, offset in unit.uses_of(_renumbered().keys()):
        enumeration = Enumeration(word.decode(), frozenset(map(int, _renumbered()[word].split(","))))
        end = offset + len(word)
        if operand := _cast_operand(unit, offset, end):
            _report_cast(unit, offset, enumeration, operand)
        elif declared := re.compile(_DECLARED).match(unit.code, end):
            variable = declared[1], _scope(unit, offset)
            if variable not in seen:
                seen.add(variable)
                _report_variable(unit, enumeration, *variable)


def _cast_operand(unit: Unit, start: int, end: int) -> bytes:
    """The first token of what is cast to the type that stands here."""
    source = unit.source
    before, after = source.token_before(start), source.token_after(end)
    outside = source.token_before(source.previous_end(start) - 1)
    is_c_style = (before, after) == (b"(", b")") and (outside == b"return" or not re.match(rb"\w", outside))
    is_named = (before, after) == (b"<", b">") and outside == b"static_cast"
    if not (is_c_style or is_named or after == b"("):
        return b""
    operand = re.compile(rb"\s*[)>]?[\s(]*(-?\w+)").match(unit.code, end)
    return operand[1] if operand else b""


def _report_cast(unit: Unit, offset: int, enumeration: Enumeration, operand: bytes) -> None:
    if number := re.fullmatch(_NUMBER, operand):
        _report_number(unit, offset, enumeration, int(number[1]))
    elif not enumeration.is_result and len(enumeration.changed) > 1 and operand not in unit.names.words:
        message = f"a number is cast to {enumeration.name}, whose constants have other values in ROCm"
        unit.suspect(offset, "enum-number", message)


def _report_number(unit: Unit, offset: int, enumeration: Enumeration, number: int) -> None:
    if number in enumeration.changed:
        message = f"{number} stands for a constant of {enumeration.name} that has another value in ROCm"
        unit.report(offset, "enum-number", message)


def _scope(unit: Unit, offset: int) -> Span:
    """Where a variable that is declared here can be seen. A parameter is seen in the next block."""
    block = unit.source.brackets.block_at(offset)
    stop = re.compile(rb"[;{()]").search(unit.code, offset)
    if stop and stop[0] == b")":
        after = re.compile(rb"[;{]").search(unit.code, stop.end())
        block = unit.source.brackets.block_at(after.end()) if after and after[0] == b"{" else None
        return Span(block.start, block.end) if block else Span(offset, offset)
    return Span(block.start, block.end) if block else Span(0, len(unit.code))


def _report_variable(unit: Unit, enumeration: Enumeration, name: bytes, scope: Span) -> None:
    offsets = unit.source.find(name)
    for offset in offsets[bisect_left(offsets, scope.start) : bisect_left(offsets, scope.end)]:
        end = offset + len(name)
        if unit.source.is_member(offset):
            continue
        before = unit.code[max(0, offset - 40) : offset]
        for number in _numbers_beside(unit, before, end):
            _report_number(unit, offset, enumeration, number)
        if not enumeration.is_result and 0 in enumeration.changed and _is_read_as_number(unit, before, end):
            message = f"{name.decode()} is read as a number, but ROCm numbers {enumeration.name} differently"
            unit.suspect(offset, "enum-number", message)


def _numbers_beside(unit: Unit, before: bytes, end: int) -> Iterator[int]:
    if number := re.compile(_NUMBER_AFTER).match(unit.code, end) or re.search(_NUMBER_BEFORE, before):
        yield int(number[1])
    elif re.search(rb"\bswitch\s*\(\s*\Z", before) and (
        body := re.compile(rb"\s*\)\s*\{").match(unit.code, end)
    ):
        last = closing(unit.code, body.end() - 1) or body.end()
        yield from map(int, re.compile(rb"\bcase\s+" + _NUMBER).findall(unit.code, body.end(), last))


def _is_read_as_number(unit: Unit, before: bytes, end: int) -> bool:
    after = unit.source.token_after(end)
    if after in (b"=", b"!"):
        return False
    is_condition = after == b"?" and not re.search(rb"[=!]=\s*\Z", before)
    return is_condition or bool(re.search(_AS_INTEGER, before) or re.search(_AS_TRUTH_BEFORE, before))
