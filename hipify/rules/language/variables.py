"""The declared type of a name, as far as this file's text shows it."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import TYPE_CHECKING, NamedTuple

from hipify.model import Span
from hipify.rules import Unit
from hipify.source.file import Source
from hipify.source.lexer import WORD, WORD_BYTES

if TYPE_CHECKING:
    from tree_sitter import Node

_LOOK_BACK = 48
_AFTER_A_NAME = frozenset({b"=", b";", b",", b")", b"[", b"(", b"{", b":"})
_BEFORE_A_NAME = frozenset({b"*", b"&", b">", b","})
_PARAMETERS = frozenset({"parameter_declaration", "optional_parameter_declaration"})
_HOLDERS = _PARAMETERS | {"declaration", "field_declaration", "function_definition", "for_range_loop"}
_ARITHMETIC = (
    rb"(?:(?:un)?signed|char|short|int|long|float|double|bool| )+"
    rb"|(?:std::)?(?:u?int\w+_t|s?size_t)|u(?:int|short|long|char)"
)
NUMBER = rb"[-+]?\s*\.?\d(?:[eEpP][-+]|[\w.'])*+"


class Variable(NamedTuple):
    """For a function, `type` is what it returns."""

    type: bytes
    pointers: int = 0
    dimensions: tuple[bytes, ...] = ()
    is_function: bool = False
    is_const: bool = False
    is_parameter: bool = False

    @property
    def depth(self) -> int:
        """How many subscripts or stars lead to a value of `type`."""
        return self.pointers + len(self.dimensions)


def is_arithmetic(type_name: bytes) -> bool:
    return re.fullmatch(_ARITHMETIC, type_name) is not None


def declared_at(source: Source, offset: int) -> Variable | None:
    """What the name at `offset` is declared as, if a declaration is what stands there."""
    before = source.token_before(offset)
    if not before or (before[0] not in WORD_BYTES and before not in _BEFORE_A_NAME) or before == b"return":
        return None
    if source.token_after(offset + len(source.word_at(offset))) not in _AFTER_A_NAME:
        return None
    node = source.syntax.node(offset)
    return _read_declarator(source, node) if node else None


def _read_declarator(source: Source, node: Node) -> Variable | None:
    wrappers: list[Node] = []
    while (parent := node.parent) and parent.type.endswith("_declarator"):
        if parent.child_by_field_name("declarator") not in (node, None):
            return None
        wrappers.append(node := parent)
    if (
        parent is None
        or parent.type not in _HOLDERS
        or node not in parent.children_by_field_name("declarator")
    ):
        return None
    if (written := parent.child_by_field_name("type")) is None:
        return None
    sizes = [each.child_by_field_name("size") for each in wrappers if each.type == "array_declarator"]
    specifiers = source.code[parent.start_byte : node.start_byte].split()
    return Variable(
        b" ".join(source.code[written.start_byte : written.end_byte].split()).removeprefix(b"struct "),
        sum(each.type == "pointer_declarator" for each in wrappers),
        tuple(source.code[size.start_byte : size.end_byte] if size else b"" for size in sizes),
        any(each.type == "function_declarator" for each in wrappers),
        b"const" in specifiers or b"constexpr" in specifiers,
        parent.type in _PARAMETERS,
    )


def variable_at(source: Source, offset: int) -> Variable | None:
    """The nearest declaration in view of the name at `offset`, which may be that place itself."""
    if source.is_member(offset):
        return None
    offsets = source.find(source.word_at(offset))
    index = bisect_right(offsets, offset)
    for at in reversed(offsets[max(0, index - _LOOK_BACK) : index]):
        block = source.brackets.block_at(at)
        variable = declared_at(source, at) if block is None or offset < block.end else None
        if variable and (not variable.is_parameter or offset < _end_of_function(source, at)):
            return variable
    return None


def _end_of_function(source: Source, parameter: int) -> int:
    end = source.syntax.statement_span(parameter).end
    brace = source.body.find(b"{", parameter, end)
    block = source.brackets.block_at(brace + 1) if brace >= 0 else None
    return max(end, block.end if block else 0)


def named_variable(source: Source, span: Span) -> Variable | None:
    """The variable that an expression is, when it is a bare name."""
    return variable_at(source, span.start) if WORD.fullmatch(source.code, *span) else None


def type_names(unit: Unit, span: Span) -> tuple[bytes, ...]:
    """The names of an expression's type: libclang's if it was asked, else that of a declared variable."""
    if known := unit.type_of(span):
        return tuple(name.encode() for name in known.names)
    variable = named_variable(unit.source, span)
    if variable is None or variable.is_function or variable.type == b"auto":
        return ()
    return (variable.type + b" *" * variable.depth,)
