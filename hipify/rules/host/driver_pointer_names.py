"""Tell which expressions are driver pointers: by libclang, or else by the declarations in view."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hipify.cpp.lexer import WORD
from hipify.cpp.old_brackets import statement_start
from hipify.cpp.old_syntax import span_of
from hipify.cpp.source import Source
from hipify.rewrite import Unit, old_survey
from hipify.rules.language.tags import tag, tagged
from hipify.rules.language.variables import as_array, variable_at

if TYPE_CHECKING:
    from tree_sitter import Node

TYPES = (b"CUdeviceptr", b"CUdeviceptr_v2")
_ALIAS, _NAME = "driver-pointer-type", "driver-pointer"
_ALIASES = rb"typedef\s+(\w+)\s+(\w+)\s*;|using\s+(\w+)\s*=\s*(\w+)\s*;"
_DECLARATOR = (
    rb"(?P<stars>>?(?:[\s*&]|const\b)*+)(?P<name>\w++)\s*+(?P<sizes>(?:\[[^]]*+\])*+)\s*+(?=[=,;(){])"
    rb"(?:[^,;(){}]++|\([^;()]*+\)|\{[^;{}]*+\})*+(?P<comma>,?)"
)
_AUTO = rb"auto\s++(\w++)\s*+=\s*+([^;{]{1,200}+);"
# A use can need converting only beside an operator or a cast.
_OPERATOR_AFTER = rb"(?:\s*+(?:\[[^]]*+\]|\([^()]*+\)|\)))*+\s*+(?:[+*/%&|^<>=!]|-(?!>))"
_OPERATOR_BEFORE = rb"(?:[-+/%|^<=)]|\breturn|(?<!-)>|[\w)\]]\s*[*&])[\s(*]*+(?:[\w\[\]]++(?:\.|->))*+\Z"
_DRIVER_MEMBERS = (b"srcDevice", b"dstDevice")


def _names_declared_with(source: Source, types: set[bytes]) -> Iterator[tuple[int, int]]:
    """The offset of each name, and how many subscripts or stars lead from it to a driver pointer."""
    for word, offset in source.find_all(types):
        end = offset + len(word)
        while match := re.compile(_DECLARATOR).match(source.code, end):
            yield match.start("name"), len(re.findall(rb"[>*[]", match["stars"] + match["sizes"]))
            end = match.end()
            if not match["comma"]:
                break


@old_survey(*TYPES)
def find_driver_pointers(source: Source) -> Iterator[str]:
    """Aliases, and the members, globals and functions that other files can use."""
    types = set(TYPES)
    for match in re.finditer(_ALIASES, source.code):
        if (match[1] or match[4]) in types:
            types.add(match[2] or match[3])
            yield tag(_ALIAS, match[2] or match[3])
    for offset, depth in _names_declared_with(source, types):
        before = source.code[statement_start(source.code, offset) : offset]
        if before.count(b"(") == before.count(b")") and not source.brackets.function_at(offset):
            yield tag(_NAME, source.word_at(offset), b"%d" % depth)


class DriverPointers:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._deduced: set[bytes] = set()
        self.types = {*TYPES, *(words[0] for words in tagged(unit, _ALIAS))}
        self._shared = {name: int(depth) for name, depth in tagged(unit, _NAME)}
        self._shared |= dict.fromkeys(_DRIVER_MEMBERS if unit.sees("driver") else (), 0)

    def _deduce(self, names: set[bytes]) -> None:
        """Find the `auto` variables that start from a driver pointer, perhaps with an offset."""
        for match in re.finditer(_AUTO, self._unit.code):
            if not names.isdisjoint(WORD.findall(match[2])):
                node = self._unit.old_syntax.node(*match.span(2))
                while node and node.type == "binary_expression" and node.children[1].type == "+":
                    node = node.children[0]
                if node and self.is_pointer(node):
                    self._deduced.add(match[1])
                    names.add(match[1])

    def places(self) -> Iterator[int]:
        """Where a name that may be a driver pointer stands beside an operator."""
        code, names = self._unit.code, self._names()
        if b"auto" in self._unit.source.words and not self._unit.source.words.isdisjoint(names):
            self._deduce(names)
        for word, offset in self._unit.source.find_all(names):
            if word in self.types:
                is_used = re.compile(rb"\s*+\*?\s*+[()>]|\s++[\w:]++\(").match(code, offset + len(word))
            else:
                is_used = re.compile(_OPERATOR_AFTER).match(code, offset + len(word))
                is_used = is_used or re.compile(_OPERATOR_BEFORE).search(code, max(0, offset - 48), offset)
            if is_used:
                yield offset

    def _names(self) -> set[bytes]:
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
        if node.type == "parenthesized_expression":
            return self._depth(node.named_children[0]) if node.named_child_count == 1 else None
        if node.type in ("identifier", "field_identifier"):
            variable = variable_at(self._unit.source, node.start_byte)
            if variable and variable.type == b"auto":
                return 0 if self.text(node) in self._deduced else None
            if variable:
                variable = as_array(variable)
                return variable.depth if variable.type in self.types else None
            return 0 if self.text(node) in self.types else self._shared.get(self.text(node))
        if node.type == "cast_expression" or node.type == "template_function":
            written = node.child_by_field_name("type") or node.child_by_field_name("arguments")
            is_cast = node.type == "cast_expression" or self.text(node).partition(b"<")[0].endswith(b"_cast")
            target = self.text(written) if is_cast and written else b""
            return target.count(b"*") if target.strip(b"<>* ") in self.types else None
        if node.type == "subscript_expression" or (
            node.type == "pointer_expression" and self.text(node)[:1] == b"*"
        ):
            depth = self._depth(node.child_by_field_name("argument"))
            return depth - 1 if depth else None
        field = {"field_expression": "field", "call_expression": "function", "qualified_identifier": "name"}
        return self._depth(node.child_by_field_name(field[node.type])) if node.type in field else None

    def text(self, node: Node) -> bytes:
        return self._unit.code[node.start_byte : node.end_byte]
