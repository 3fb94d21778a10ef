"""CUdeviceptr is an integer and hipDeviceptr_t a void*, so arithmetic on one goes through its address."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from hipify.rules import Unit, forward, reverse
from hipify.rules.language.driver_pointer_names import DriverPointers
from hipify.rules.language.small_edits import support_calls, unwrap
from hipify.rules.language.variables import NUMBER, is_arithmetic, type_names
from hipify.source.syntax import span_of, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_ADDRESS, _ADDRESS_IN, _EITHER = b"hipify_address", b"hipify_address_in", b"hipify_either"
_ARITHMETIC = frozenset(["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"])
_COMPARISONS = frozenset(["<", ">", "<=", ">=", "==", "!="])
_TRUTH_TESTS = frozenset(["condition_clause", "unary_expression"])
# Driver calls whose first argument is a device pointer.
_TAKES_POINTERS = rb"cuMem(?:setD|cpyHtoD|cpyDtoD|cpy(?:Async)?\b|Map|Unmap|SetAccess|PrefetchAsync|Advise)"


@forward()
def convert_arithmetic(unit: Unit) -> None:
    if "sees:driver" not in unit.tags and b"CUdeviceptr" not in unit.source.words:
        return
    pointers = DriverPointers(unit)
    statements = {unit.syntax.statement_span(offset) for offset in pointers.places()}
    converter = _Converter(unit, pointers)
    for statement in sorted(statements):
        for node in walk(unit.syntax.parse(*statement)):
            converter.visit(node)
    _report_unknown_operands(unit, converter.places)


class _Converter:
    def __init__(self, unit: Unit, pointers: DriverPointers) -> None:
        self._unit = unit
        self._pointers = pointers
        self._done: set[tuple[int, int, bytes]] = set()
        self.places: set[int] = set()

    def visit(self, node: Node) -> None:
        if node.type == "binary_expression" and _operator(node) in _COMPARISONS:
            self._compare(*_sides(node))
        elif node.type == "binary_expression" and not _is_operand(node) and self._to_integers(node):
            if not self._wants_integer(node):
                self._wrap(node, _EITHER)
        elif node.type == "update_expression":
            self._update(node.named_children[0], None)
        elif node.type == "assignment_expression" and _operator(node) != "=":
            self._update(*_sides(node))
        elif node.type in ("assignment_expression", "init_declarator"):
            self._assign(node)
        elif node.type == "call_expression":
            self._cast(node)
        elif node.type == "cast_expression" and is_arithmetic(self._pointers.text(node.named_children[0])):
            self._narrow(node)

    def _to_integers(self, node: Node | None, depth: int = 0) -> bool:
        """Convert the pointers among the operands of an arithmetic expression. False if there are none."""
        node = _unparenthesized(node)
        if node is None or depth > 100:
            return False
        if node.type == "binary_expression" and _operator(node) in _ARITHMETIC and not self._is_output(node):
            left, right = (self._to_integers(side, depth + 1) for side in _sides(node))
            return left or right
        if depth and self._pointers.is_pointer(node):
            self._wrap(node, _ADDRESS)
            return True
        return False

    def _is_output(self, node: Node) -> bool:
        """`<<` shifts only a pointer, or what is computed from one. Else it prints."""
        left = _unparenthesized(_sides(node)[0])
        return _operator(node) in ("<<", ">>") and not (
            left and (self._pointers.is_pointer(left) or _operator(left) in "+-&")
        )

    def _compare(self, left: Node | None, right: Node | None) -> None:
        for one, other in ((left, right), (right, left)):
            one, other = _unparenthesized(one), _unparenthesized(other)
            if one and other and self._pointers.is_pointer(one) and not self._is_comparable(other):
                self._wrap(one, _ADDRESS)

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
            return callee.startswith((b"reinterpret_cast", b"static_cast", b"printf", b"fprintf", _EITHER))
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
        if node.type == "binary_expression":
            return any(side and self._is_integer(side) for side in _sides(node)[:1])
        names = type_names(self._unit, span_of(node))
        return bool(names) and is_arithmetic(names[-1]) and b"CUdeviceptr" not in names

    def _assign(self, node: Node) -> None:
        value = _unparenthesized(node.child_by_field_name("right") or node.child_by_field_name("value"))
        if value and self._target(node) == "integer" and self._pointers.is_pointer(value):
            self._wrap(value, _ADDRESS)
        elif value and self._target(node) == "pointer" and self._is_integer(value):
            self._wrap(value, _EITHER)

    def _update(self, target: Node | None, amount: Node | None) -> None:
        if target and self._pointers.is_pointer(target):
            self._wrap(target, _ADDRESS_IN)
        if amount and self._pointers.is_pointer(amount):
            self._wrap(amount, _ADDRESS)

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
            self._wrap(values[0], _ADDRESS)

    def _narrow(self, cast: Node) -> None:
        value = _unparenthesized(cast.child_by_field_name("value"))
        is_wide = re.search(rb"long|64|size_t|ptr_t", self._pointers.text(cast.named_children[0]))
        if value and not is_wide and self._pointers.is_pointer(value):
            self._wrap(value, _ADDRESS)

    def _wrap(self, node: Node, function: bytes) -> None:
        start, end = span_of(node)
        is_wrapped = self._unit.code.endswith(function + b"(", 0, start) and self._unit.code[end] == ord(")")
        if is_wrapped or (start, end, function) in self._done or self._unit.branches.is_hip_only(start):
            return
        self._done.add((start, end, function))
        self.places.add(self._unit.source.position(start)[0])
        self._unit.wrap(start, end, function + b"(", b")")
        self._unit.require("driver_pointers.h")
        if function != _EITHER:
            self._unit.note(start, "driver-pointer-arithmetic", "this driver pointer is used as an integer")


def _operator(node: Node | None) -> str:
    operator = node.child_by_field_name("operator") if node else None
    return operator.type if operator else "none"


def _sides(node: Node) -> tuple[Node | None, Node | None]:
    return node.child_by_field_name("left"), node.child_by_field_name("right")


def _unparenthesized(node: Node | None) -> Node | None:
    while node and node.type == "parenthesized_expression" and node.named_child_count == 1:
        node = node.named_children[0]
    return node


def _is_operand(node: Node) -> bool:
    """It is part of a larger arithmetic expression."""
    parent = node.parent
    while parent and parent.type == "parenthesized_expression":
        parent = parent.parent
    return (
        parent is not None
        and parent.type == "binary_expression"
        and _operator(parent) in _ARITHMETIC - {"<<", ">>"}
    )


def _report_unknown_operands(unit: Unit, converted_lines: set[int]) -> None:
    """Arithmetic where a driver call takes a pointer, on operands that nothing in view declares as one."""
    for match in re.finditer(_TAKES_POINTERS, unit.code):
        call = unit.syntax.call(match.start())
        for span in call.arguments[:1] if call else ():
            has_sign = re.compile(rb"\+|-(?!>)").search(unit.code, *span)
            node = _unparenthesized(unit.syntax.node(*span)) if has_sign else None
            is_sum = node is not None and node.type == "binary_expression"
            if (
                is_sum
                and unit.source.position(span.start)[0] not in converted_lines
                and not unit.type_of(span)
            ):
                message = (
                    "if an operand here is a CUdeviceptr, this does not compile: its type is not in view"
                )
                unit.warning(span.start, "driver-pointer-unknown", message)


@reverse(_ADDRESS, _ADDRESS_IN, _EITHER)
def restore_arithmetic(unit: Unit) -> None:
    for name in (_ADDRESS, _ADDRESS_IN, _EITHER):
        for call in support_calls(unit, name):
            unwrap(unit, call)
