"""Wrap the driver pointers in an expression, and its result, as their use demands."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from hipify.cpp.old_syntax import span_of
from hipify.rewrite import Unit
from hipify.rules.host.driver_pointer_names import DriverPointers
from hipify.rules.language.braced_lists import returned_at
from hipify.rules.language.variables import NUMBER, is_arithmetic, type_names

if TYPE_CHECKING:
    from tree_sitter import Node

ADDRESS, ADDRESS_IN, EITHER = b"hipify_address", b"hipify_address_in", b"hipify_either"
_ARITHMETIC = frozenset(["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"])
_COMPARISONS = frozenset(["<", ">", "<=", ">=", "==", "!="])
_TRUTH_TESTS = frozenset(["condition_clause", "unary_expression"])


class Converter:
    def __init__(self, unit: Unit, pointers: DriverPointers) -> None:
        self._unit = unit
        self._pointers = pointers
        self._done: set[tuple[int, int, bytes]] = set()
        self.places: set[int] = set()

    def visit(self, node: Node) -> None:
        if node.named_child_count == 0:
            return
        if node.type == "binary_expression" and _operator(node) in _COMPARISONS:
            self._compare(*_sides(node))
        elif _is_computed(node) and not _is_operand(node) and self._to_integers(node):
            if not self._wants_integer(node) and not self._is_distance(node):
                self._wrap(node, EITHER)
        elif node.type == "update_expression":
            self._update(node.named_children[0], None)
        elif node.type == "assignment_expression" and _operator(node) != "=":
            self._update(*_sides(node))
        elif node.type in ("assignment_expression", "init_declarator"):
            self._assign(node)
        elif node.type == "return_statement" and node.named_child_count == 1:
            self._return(node.named_children[0])
        elif node.type == "call_expression":
            self._cast(node)
        elif node.type == "cast_expression" and is_arithmetic(self._pointers.text(node.named_children[0])):
            self._narrow(node)

    def _to_integers(self, node: Node | None, depth: int = 0) -> bool:
        """Convert the pointers among the operands of an arithmetic expression. False if there are none."""
        node = unparenthesized(node)
        if node is None or depth > 100:
            return False
        if node.type == "binary_expression" and _operator(node) in _ARITHMETIC and not self._is_output(node):
            left, right = (self._to_integers(side, depth + 1) for side in _sides(node))
            return left or right
        if node.type == "conditional_expression" and _is_computed(node):
            first, second = (self._to_integers(arm, depth + 1) for arm in node.named_children[-2:])
            return first or second
        if depth and self._pointers.is_pointer(node):
            self._wrap(node, ADDRESS)
            return True
        return False

    def _is_distance(self, node: Node) -> bool:
        right = unparenthesized(_sides(node)[1])
        return _operator(node) == "%" or (
            _operator(node) == "-" and right is not None and self._pointers.is_pointer(right)
        )

    def _is_output(self, node: Node) -> bool:
        """`<<` shifts only a pointer, or what is computed from one. Else it prints."""
        left = unparenthesized(_sides(node)[0])
        return _operator(node) in ("<<", ">>") and not (
            left and (self._pointers.is_pointer(left) or _operator(left) in "+-&")
        )

    def _compare(self, left: Node | None, right: Node | None) -> None:
        for one, other in ((left, right), (right, left)):
            one, other = unparenthesized(one), unparenthesized(other)
            if one and other and self._pointers.is_pointer(one) and not self._is_comparable(other):
                self._wrap(one, ADDRESS)

    def _is_comparable(self, node: Node) -> bool:
        """A void* can be compared with it as it is."""
        text = self._pointers.text(node)
        is_null = text == b"nullptr" or (text in (b"0", b"NULL") and _operator(node.parent) in ("==", "!="))
        return is_null or self._pointers.is_pointer(node)

    def _wants_integer(self, node: Node) -> bool:
        while node.parent and node.parent.type == "parenthesized_expression":
            node = node.parent
        parent = node.parent
        if parent is None or parent.type in _TRUTH_TESTS | {"cast_expression", "binary_expression"}:
            return True
        if parent.type == "argument_list" and parent.parent:
            callee = self._pointers.text(parent.parent)
            return callee.startswith((b"reinterpret_cast", b"static_cast", b"printf", b"fprintf", EITHER))
        if parent.type == "assignment_expression" and _operator(parent) != "=":
            return True
        return self._target(parent) == "integer"

    def _target(self, node: Node) -> str:
        """Whether an assignment or initialisation stores a `pointer`, an `integer`, or who knows what."""
        left = node.child_by_field_name("left" if node.type == "assignment_expression" else "declarator")
        if left is None or node.type not in ("assignment_expression", "init_declarator"):
            return ""
        if self._pointers.is_pointer(left):
            return "pointer"
        return "integer" if self._is_integer(left) else ""

    def _is_integer(self, node: Node) -> bool:
        text = self._pointers.text(node)
        if re.fullmatch(NUMBER, text):
            return text.strip(b"0uUlL") != b""  # Zero is a null pointer too.
        if cast := re.match(rb"\(([\w: ]+)\)\s*[\w(&]|\w+_cast<([\w: ]+)>", text):
            return is_arithmetic(cast[1] or cast[2])
        if node.type == "unary_expression":
            return _operator(node) == "~"
        if node.type == "binary_expression":
            while node.type == "binary_expression":
                node = node.children[0]
            return self._is_integer(node)
        names = type_names(self._unit, span_of(node))
        return bool(names) and is_arithmetic(names[-1]) and b"CUdeviceptr" not in names

    def _assign(self, node: Node) -> None:
        value = unparenthesized(node.child_by_field_name("right") or node.child_by_field_name("value"))
        if value:
            self._store(value, self._target(node))

    def _return(self, value: Node) -> None:
        if returned := returned_at(self._unit.source, value.start_byte):
            is_pointer = returned.type in self._pointers.types
            is_integer = is_arithmetic(returned.type) and returned.type != b"bool"
            self._store(value, "pointer" if is_pointer else "integer" if is_integer else "")

    def _store(self, value: Node, target: str) -> None:
        if target == "integer" and self._pointers.is_pointer(value):
            self._wrap(value, ADDRESS)
        elif target == "pointer" and self._is_integer(value):
            self._wrap(value, EITHER)

    def _update(self, target: Node | None, amount: Node | None) -> None:
        if target and self._pointers.is_pointer(target):
            self._wrap(target, ADDRESS_IN)
        if amount and self._pointers.is_pointer(amount):
            self._wrap(amount, ADDRESS)

    def _cast(self, node: Node) -> None:
        cast = re.match(rb"(static|reinterpret)_cast\s*<\s*([\w: ]+?)\s*>\s*\(", self._pointers.text(node))
        values = node.named_children[-1].named_children
        if not cast or len(values) != 1:
            return
        if cast[2] in self._pointers.types:
            # A named cast neither drops const nor turns an integer into a pointer; this form does both.
            start = node.start_byte
            if self._unit.is_open(start):
                self._unit.replace(start, start + cast.start(2), b"")
                self._unit.replace(start + cast.end(2), start + cast.end() - 1, b"")
        elif is_arithmetic(cast[2]) and self._pointers.is_pointer(values[0]):
            self._wrap(values[0], ADDRESS)

    def _narrow(self, cast: Node) -> None:
        value = unparenthesized(cast.child_by_field_name("value"))
        is_wide = re.search(rb"long|64|size_t|ptr_t", self._pointers.text(cast.named_children[0]))
        if value and not is_wide and self._pointers.is_pointer(value):
            self._wrap(value, ADDRESS)

    def _wrap(self, node: Node, function: bytes) -> None:
        start, end = span_of(node)
        is_wrapped = self._unit.code.endswith(function + b"(", 0, start) and self._unit.code[end] == ord(")")
        if is_wrapped or (start, end, function) in self._done or self._unit.branches.is_hip_only(start):
            return
        self._done.add((start, end, function))
        self.places.add(self._unit.source.position(start)[0])
        self._unit.wrap(start, end, function + b"(", b")")
        self._unit.require("driver_pointers.h")
        if function != EITHER:
            self._unit.report(start, "driver-pointer-arithmetic", "this driver pointer is used as an integer")


def _operator(node: Node | None) -> str:
    operator = node.child_by_field_name("operator") if node else None
    return operator.type if operator else "none"


def _sides(node: Node) -> tuple[Node | None, Node | None]:
    return node.child_by_field_name("left"), node.child_by_field_name("right")


def unparenthesized(node: Node | None) -> Node | None:
    while node and node.type == "parenthesized_expression" and node.named_child_count == 1:
        node = node.named_children[0]
    return node


def _is_computed(node: Node) -> bool:
    """It is a binary expression, or a choice that has one in an arm."""
    if node.type != "conditional_expression":
        return node.type == "binary_expression"
    return any(
        (arm := unparenthesized(each)) and arm.type == "binary_expression"
        for each in node.named_children[-2:]
    )


def _is_operand(node: Node) -> bool:
    """It is part of a larger arithmetic expression."""
    parent = node.parent
    while parent and parent.type == "parenthesized_expression":
        parent = parent.parent
    if parent and parent.type == "conditional_expression":
        return node.start_byte >= parent.named_children[0].end_byte
    return _operator(parent) in _ARITHMETIC - {"<<", ">>"} and parent is not None and _is_computed(parent)
