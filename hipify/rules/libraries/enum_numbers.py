"""Report numbers that stand for constants which ROCm numbers differently: CUBLAS_OP_N is 111 there.

Before: bool is_plain(cublasOperation_t op) { return op == 0; }
Reports: enum-number
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from hipify.cpp.expressions import arguments_of
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, child, field, operator_of, text_of, unparenthesized, user_of
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, survey
from hipify.rewrite.numbers import numbers_beside
from hipify.tables.files import read_rows


class NamesEnumeration(Fact, frozen=True):
    name: str


@cache
def _renumbered() -> dict[bytes, frozenset[int]]:
    """Each enumeration, with the numbers that stand for another constant in ROCm."""
    return {
        name.encode(): frozenset(map(int, values.split(",")))
        for name, values in read_rows("renumbered.tsv", 2)
    }


@survey(*_renumbered())
def find_enumerations(model: Model) -> Iterator[Fact]:
    return (NamesEnumeration(word.decode()) for word in model.source.words & _renumbered().keys())


@forward()
def report_numbers(unit: Unit) -> None:
    names = [fact.name.encode() for fact in unit.facts if isinstance(fact, NamesEnumeration)]
    for number, other, _ in numbers_beside(unit, names) if names else ():
        if (name := _enumeration(unit, other)) and number in _renumbered()[name]:
            written = field(other, "type") or child(field(other, "function", "arguments"), "type_descriptor")
            _report_number(unit, written or other, name, number)


@forward(*_renumbered())
def report_conversions(unit: Unit) -> None:
    for word, offset in unit.uses_of(_renumbered().keys()):
        nodes = unit.syntax.enclosing(offset)[:5]
        cast = next((node for node in nodes if node.type in ("cast_expression", "call_expression")), None)
        operand = cast and (field(cast, "value") or next(iter(arguments_of(cast)), None))
        if cast and operand and offset < operand.start_byte:
            _report_cast(unit, nodes[0], word, unparenthesized(operand))
        elif 0 in _renumbered()[word] and not _is_result(word):
            _report_reads(unit, word, unit.source.next_offset(offset + len(word)))


def _enumeration(unit: Unit, expression: Node) -> bytes:
    found = unit.model.type_of(expression)
    return found.name if found and found.is_named(*_renumbered()) else b""


def _is_result(name: bytes) -> bool:
    """Success is 0 everywhere, and the other numbers are mostly just printed or passed on."""
    return any(part in name for part in (b"Status", b"Error", b"Result"))


def _report_number(unit: Unit, place: Node, name: bytes, number: int) -> None:
    message = f"{number} stands for a constant of {name.decode()} that has another value in ROCm"
    unit.report(place.start_byte, "enum-number", message)


def _report_cast(unit: Unit, written: Node, name: bytes, operand: Node) -> None:
    number = unit.model.value_of(operand)
    is_constant = text_of(operand) in unit.names.words or _enumeration(unit, operand) == name
    if number is not None and number in _renumbered()[name]:
        _report_number(unit, written, name, number)
    elif number is None and not _is_result(name) and len(_renumbered()[name]) > 1 and not is_constant:
        message = f"a number is cast to {name.decode()}, whose constants have other values in ROCm"
        unit.suspect(written.start_byte, "enum-number", message)


def _report_reads(unit: Unit, name: bytes, after: int) -> None:
    """Of the variable that is declared after the type."""
    while unit.source.token_after(after) in (b"const", b"&"):
        after = unit.source.next_offset(after + len(unit.source.token_after(after)))
    variable = unit.source.word_at(after)
    for node in filter(None, map(unit.syntax.node, unit.source.find(variable))):
        node = node.parent if node.type == "field_identifier" and node.parent else node
        if _is_read_as_number(unit, node) and _enumeration(unit, node) == name:
            message = f"{variable.decode()} is read as a number, but ROCm numbers {name.decode()} differently"
            unit.suspect(node.start_byte, "enum-number", message)


def _is_read_as_number(unit: Unit, node: Node) -> bool:
    user = user_of(node)
    if user is None:
        return False
    if user.type == "argument_list" and text_of(user.parent).startswith(b"static_cast"):
        user = user.parent
    if user and user.type in ("cast_expression", "call_expression"):
        return any(each.scalar for each in unit.model.types_of(user))
    is_tested = (
        user is not None
        and user.type == "condition_clause"
        and text_of(user.parent).startswith((b"if", b"while"))
    )
    is_chosen = (
        user is not None
        and user.type == "conditional_expression"
        and unparenthesized(user.named_children[0]) == node
    )
    return (
        is_tested
        or is_chosen
        or operator_of(user) in (b"!", b"&&", b"||")
        or bool(user and user.type == "subscript_argument_list")
    )
