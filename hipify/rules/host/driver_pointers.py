"""CUdeviceptr is an integer and hipDeviceptr_t a void*, so arithmetic on one goes through its address.

Before: void skip(CUdeviceptr& p, size_t n) { p += n; }
After: hipify_address_in(p) += n;
"""

from __future__ import annotations

from hipify.cpp.expressions import arguments_of
from hipify.cpp.nodes import (
    Node,
    bare_name,
    child,
    field,
    operator_of,
    span_of,
    text_of,
    unparenthesized,
    user_of,
)
from hipify.cpp.types import Types
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import support_calls, unwrap
from hipify.rewrite.typed_names import nodes_near

_TYPE = b"CUdeviceptr"
_WORDS = frozenset({_TYPE, _TYPE + b"_v2", b"srcDevice", b"dstDevice"})
_ADDRESS, _ADDRESS_IN, _EITHER = b"hipify_address", b"hipify_address_in", b"hipify_either"
_ARITHMETIC = frozenset(b"+ - * / % & | ^ << >>".split())
_COMPARISONS = frozenset(b"< > <= >= == !=".split())
_WANT_INTEGERS = frozenset({"condition_clause", "unary_expression", "cast_expression", "binary_expression"})
_TAKE_INTEGERS = (b"reinterpret_cast", b"static_cast", b"printf", b"fprintf", _EITHER)
_COMPUTED = frozenset(
    {"binary_expression", "parenthesized_expression", "assignment_expression", "update_expression"}
)
# Driver calls whose first argument is a device pointer.
_TAKE_POINTERS = (
    b"cuMemset",
    b"cuMemcpyHtoD",
    b"cuMemcpyDtoD",
    b"cuMemMap",
    b"cuMemUnmap",
    b"cuMemSetAccess",
)
_TAKES_A_POINTER = (b"cuMemFree", b"cuMemcpy", b"cuMemcpyAsync", b"cuMemPrefetchAsync", b"cuMemAdvise")


@forward()
def convert_arithmetic(unit: Unit) -> None:
    converter = _Converter(unit)
    called = unit.source.present(unit.names.words) if unit.sees("driver") else ()
    words = [word for word in called if word.startswith(_TAKE_POINTERS) or word in _TAKES_A_POINTER]
    # libclang also knows the types of names that the project does not declare.
    knows_more = unit.context.types and unit.sees("driver")
    for each in unit.syntax.all_nodes() if knows_more else nodes_near(unit, _WORDS, words):
        converter.visit(each)
    for call in unit.calls(*words):
        node = unit.syntax.node(*call.arguments[0]) if call.arguments else None
        is_sum = (
            node
            and operator_of(unparenthesized(node)) in (b"+", b"-")
            and _is_computed(unparenthesized(node))
        )
        if node and is_sum and not unit.model.types_of(node) and not converter.has_changed(node):
            message = "if an operand here is a CUdeviceptr, this does not compile: its type is not in view"
            unit.report(node.start_byte, "driver-pointer-unknown", message)


@reverse(_ADDRESS, _ADDRESS_IN, _EITHER)
def restore_arithmetic(unit: Unit) -> None:
    for name in (_ADDRESS, _ADDRESS_IN, _EITHER):
        for call in support_calls(unit, name):
            unwrap(unit, call)


class _Converter:
    """Wraps the driver pointers in an expression, and its result, as their use demands."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._model = unit.model
        self._done: set[tuple[int, int, bytes]] = set()

    def has_changed(self, node: Node) -> bool:
        return any(node.start_byte <= start < node.end_byte for start, _, _ in self._done)

    def visit(self, node: Node) -> None:
        if node.type == "binary_expression" and operator_of(node) in _COMPARISONS:
            self._compare(*_sides(node))
        elif _is_computed(node) and not _is_operand(node) and self._to_integers(node):
            if not self._wants_integer(node) and not self._is_distance(node):
                self._wrap(node, _EITHER)
        elif node.type == "update_expression" or (
            node.type == "assignment_expression" and operator_of(node) != b"="
        ):
            self._wrap_if_pointer(field(node, "argument") or field(node, "left"), _ADDRESS_IN)
            self._wrap_if_pointer(field(node, "right"), _ADDRESS)
        elif node.type == "unary_expression" and operator_of(node) in (b"~", b"-"):
            self._wrap_if_pointer(field(node, "argument"), _ADDRESS)
        elif node.type in ("assignment_expression", "init_declarator"):
            self._store(field(node, "right") or field(node, "value"), self._target(node))
        elif node.type == "return_statement" and (function := self._model.function_at(node.start_byte)):
            self._store(next(iter(node.named_children), None), self._model.result_types(function))
        elif node.type == "call_expression" and len(arguments_of(node)) == 1:
            self._named_cast(node)
        elif node.type == "cast_expression" and self._is_pointer(field(node, "value"), in_parentheses=True):
            written = self._model.types_written(field(node, "type"))
            if any(each.scalar and (each.scalar.size < 8 or not each.is_integer) for each in written):
                self._wrap_if_pointer(field(node, "value"), _ADDRESS)

    def _is_pointer(self, node: Node | None, in_parentheses: bool = False) -> bool:
        """The expression is a driver pointer, and not arithmetic on one."""
        node = unparenthesized(node) if node and in_parentheses else node
        is_plain = node is not None and node.type not in _COMPUTED and not _is_computed(node)
        return is_plain and _are_pointers(self._model.types_of(node))

    def _wrap_if_pointer(self, node: Node | None, function: bytes) -> None:
        if node and self._is_pointer(node, in_parentheses=True):
            self._wrap(unparenthesized(node), function)

    def _to_integers(self, node: Node | None, depth: int = 0) -> bool:
        """Convert the pointers among the operands of an arithmetic expression. False if there are none."""
        if node is None or depth > 100:
            return False
        node = unparenthesized(node)
        is_arithmetic = operator_of(node) in _ARITHMETIC and node.type == "binary_expression"
        if (is_arithmetic and not self._is_output(node)) or (
            node.type == "conditional_expression" and _is_computed(node)
        ):
            first, second = (self._to_integers(each, depth + 1) for each in node.named_children[-2:])
            return first or second
        if depth and self._is_pointer(node):
            self._wrap(node, _ADDRESS)
            return True
        return False

    def _is_distance(self, node: Node) -> bool:
        return operator_of(node) == b"%" or (operator_of(node) == b"-" and self._is_pointer(_sides(node)[1]))

    def _is_output(self, node: Node) -> bool:
        """`<<` shifts only a pointer, or what is computed from one. Else it prints."""
        left = _sides(node)[0]
        return operator_of(node) in (b"<<", b">>") and not (
            operator_of(left) in (b"+", b"-", b"&") or self._is_pointer(left)
        )

    def _compare(self, left: Node | None, right: Node | None) -> None:
        """A void* can be compared with another, and for equality with null."""
        for one, other in ((left, right), (right, left)):
            if one and other and self._is_pointer(one) and not self._is_pointer(other):
                is_null = text_of(other) in (b"0", b"NULL") and operator_of(user_of(other)) in (b"==", b"!=")
                if not is_null and text_of(other) != b"nullptr":
                    self._wrap(one, _ADDRESS)

    def _wants_integer(self, node: Node) -> bool:
        user = user_of(node)
        if user is None or user.type in _WANT_INTEGERS:
            return True
        if user.type == "argument_list":
            return text_of(user.parent).startswith(_TAKE_INTEGERS)
        is_update = user.type == "assignment_expression" and operator_of(user) != b"="
        return is_update or _are_numbers(self._target(user))

    def _target(self, node: Node) -> Types:
        """The type of what an assignment or an initialisation stores into. `auto` takes any."""
        if node.type == "init_declarator" and text_of(field(node.parent, "type")) != b"auto":
            return self._model.types_of(field(node, "declarator"))
        return self._model.types_of(field(node, "left")) if node.type == "assignment_expression" else ()

    def _store(self, value: Node | None, target: Types) -> None:
        if _are_numbers(target):
            self._wrap_if_pointer(value, _ADDRESS)
        elif value and _are_pointers(target) and self._is_number(unparenthesized(value)):
            self._wrap(unparenthesized(value), _EITHER)

    def _is_number(self, node: Node) -> bool:
        while node.type == "binary_expression":
            node = node.children[0]
        is_null = node.type == "number_literal" and self._model.value_of(node) == 0
        return not is_null and (operator_of(node) == b"~" or _are_numbers(self._model.types_of(node)))

    def _named_cast(self, call: Node) -> None:
        callee = field(call, "function")
        if callee is None or text_of(bare_name(callee)) not in (b"static_cast", b"reinterpret_cast"):
            return
        written = child(field(callee, "arguments"), "type_descriptor")
        types = self._model.types_written(written)
        if written and _are_pointers(types) and self._unit.is_open(call.start_byte):
            # A named cast neither drops const nor turns an integer into a pointer; this form does both.
            self._unit.replace(call.start_byte, written.start_byte, b"")
            self._unit.replace(written.end_byte, span_of(field(call, "arguments") or call).start, b"")
        elif _are_numbers(types):
            self._wrap_if_pointer(arguments_of(call)[0], _ADDRESS)

    def _wrap(self, node: Node, function: bytes) -> None:
        unit, (start, end) = self._unit, span_of(node)
        is_wrapped = unit.code.endswith(function + b"(", 0, start) and unit.code[end : end + 1] == b")"
        if is_wrapped or (start, end, function) in self._done or unit.branches.is_hip_only(start):
            return
        self._done.add((start, end, function))
        unit.wrap(start, end, function + b"(", b")")
        unit.require("driver_pointers.h")
        if function != _EITHER:
            unit.report(start, "driver-pointer-arithmetic", "this driver pointer is used as an integer")


def _are_pointers(types: Types) -> bool:
    return any(each.is_named(_TYPE) for each in types)


def _are_numbers(types: Types) -> bool:
    return bool(types) and all(each.scalar and each.name != b"bool" for each in types)


def _sides(node: Node) -> list[Node | None]:
    return [side and unparenthesized(side) for side in (field(node, "left"), field(node, "right"))]


def _is_computed(node: Node) -> bool:
    """It is a binary expression, or a choice that has one in an arm."""
    arms = node.named_children[-2:] if node.type == "conditional_expression" else []
    return node.type == "binary_expression" or any(
        unparenthesized(arm).type == "binary_expression" for arm in arms
    )


def _is_operand(node: Node) -> bool:
    """It is part of a larger arithmetic expression."""
    user = user_of(node)
    if user and user.type == "conditional_expression":
        return node.start_byte >= user.named_children[0].end_byte
    return user is not None and _is_computed(user) and operator_of(user) in _ARITHMETIC - {b"<<", b">>"}
