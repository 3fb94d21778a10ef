"""Tell which expressions are driver pointers: by libclang, or else by the declarations in view."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hipify.rules import Unit, survey
from hipify.rules.language.tags import tag, tag_values
from hipify.rules.language.variables import Variable, declared_at, variable_at
from hipify.source.file import Source
from hipify.source.lexer import WORD
from hipify.source.syntax import span_of

if TYPE_CHECKING:
    from tree_sitter import Node

TYPES = (b"CUdeviceptr", b"CUdeviceptr_v2")
_ALIAS, _NAME = "driver-pointer-type:", "driver-pointer:"
_ALIASES = rb"typedef\s+(\w+)\s+(\w+)\s*;|using\s+(\w+)\s*=\s*(\w+)\s*;"
_DRIVER_MEMBERS = (b"srcDevice", b"dstDevice")


def _names_declared_with(source: Source, types: set[bytes]) -> Iterator[tuple[int, Variable]]:
    for word, offset in source.find_all(types):
        rest = re.compile(rb"[^;{}]{0,400}").match(source.code, offset + len(word))
        for name in WORD.finditer(source.code, *rest.span()) if rest else ():
            variable = declared_at(source, name.start())
            if variable and variable.type in types:
                yield name.start(), variable


@survey(*TYPES)
def find_driver_pointers(source: Source) -> Iterator[str]:
    """Aliases, and the members, globals and functions that other files can use."""
    types = set(TYPES)
    for match in re.finditer(_ALIASES, source.code):
        if (match[1] or match[4]) in types:
            types.add(match[2] or match[3])
            yield tag(_ALIAS, match[2] or match[3])
    for offset, variable in _names_declared_with(source, types):
        if not variable.is_parameter and not source.brackets.function_at(offset):
            yield tag(_NAME, source.word_at(offset), b"%d" % variable.depth)


class DriverPointers:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self.types = {*TYPES, *tag_values(unit, _ALIAS)}
        self._shared = {name: int(depth) for name, depth in map(bytes.split, tag_values(unit, _NAME))}
        self._shared |= dict.fromkeys(_DRIVER_MEMBERS if "sees:driver" in unit.tags else (), 0)

    def names(self) -> set[bytes]:
        """The words that an expression with a driver pointer in it has to contain."""
        source = self._unit.source
        declared = {source.word_at(offset) for offset, _ in _names_declared_with(source, self.types)}
        known = self._unit.context.types or {}
        typed = (span for span, each in known.items() if "CUdeviceptr" in each.names)
        return declared | self._shared.keys() | self.types | {source.word_at(span.start) for span in typed}

    def is_pointer(self, node: Node) -> bool:
        """The expression is a driver pointer, and not arithmetic on one."""
        if node.type in ("binary_expression", "parenthesized_expression", "assignment_expression"):
            return False
        known = self._unit.type_of(span_of(node))
        return "CUdeviceptr" in known.names if known else self._depth(node) == 0

    def _depth(self, node: Node | None) -> int | None:
        """How many subscripts or stars lead from the expression to a driver pointer."""
        if node is None:
            return None
        if node.type in ("identifier", "field_identifier"):
            variable = variable_at(self._unit.source, node.start_byte)
            if variable:
                return variable.depth if variable.type in self.types else None
            return 0 if self.text(node) in self.types else self._shared.get(self.text(node))
        if node.type == "cast_expression" or node.type == "template_function":
            written = node.child_by_field_name("type") or node.child_by_field_name("arguments")
            is_cast = node.type == "cast_expression" or self.text(node).partition(b"<")[0].endswith(b"_cast")
            return 0 if is_cast and written and self.text(written).strip(b"<> ") in self.types else None
        if node.type == "subscript_expression" or (
            node.type == "pointer_expression" and self.text(node)[:1] == b"*"
        ):
            depth = self._depth(node.child_by_field_name("argument"))
            return depth - 1 if depth else None
        field = {"field_expression": "field", "call_expression": "function", "qualified_identifier": "name"}
        return self._depth(node.child_by_field_name(field[node.type])) if node.type in field else None

    def text(self, node: Node) -> bytes:
        return self._unit.code[node.start_byte : node.end_byte]
