"""The type of an expression and the value of an integer constant, as far as declarations tell."""

from __future__ import annotations

from collections.abc import Callable

from hipify.cpp import conditions
from hipify.cpp.memo import remembered
from hipify.cpp.nodes import (
    Node,
    bare_name,
    child,
    declared_name,
    field,
    name_parts,
    operator_of,
    text_of,
    walk,
)
from hipify.cpp.parser_text import QUALIFIERS
from hipify.cpp.scopes import Place, Symbol
from hipify.cpp.supplied import element_of, literal_type, member_of, result_of, variable_type
from hipify.cpp.syntax import parse_expression
from hipify.cpp.templates import bind, match, parameters_of
from hipify.cpp.type_names import TypeNames, declarator_of, qualified
from hipify.cpp.types import FUNCTION, POINTER, Type, Types, common, merged, only, sizes

NAMES = frozenset({"identifier", "field_identifier", "qualified_identifier", "template_function"})
CASTS = frozenset({b"static_cast", b"reinterpret_cast", b"const_cast", b"dynamic_cast"})
_TESTS = frozenset(b"== != < > <= >= && || ! and or not".split())
_MOST_OVERLOADS = 100
_INT, _BOOL = Type(b"int"), Type(b"bool")
# For each kind of expression, the field whose type it has.
_SAME_AS = {"assignment_expression": "left", "update_expression": "argument", "comma_expression": "right"}
_WRITTEN_TYPE = frozenset({"cast_expression", "compound_literal_expression"})


class Expressions(TypeNames):
    def _types(self, node: Node | None, place: Place) -> Types:
        if node is None:
            return ()
        with self._steps:
            if (expanded := self._expanded(node, place)) is not None:
                return merged(self._types(each, place) for each in expanded)
            if node.type in NAMES or node.type == "type_identifier":  # As the `a` of `T x(a);`.
                return self._of_name(node, place)
            if node.type in _SAME_AS or node.type == "parenthesized_expression":
                return self._types(_inner(node), place)
            if node.type in _WRITTEN_TYPE:
                return self._type_written(field(node, "type"), place)
            of_kind: Callable[[Node, Place], Types] | None = getattr(self, f"_of_{node.type}", None)
            return of_kind(node, place) if of_kind else literal_type(node)

    def _expanded(self, node: Node, place: Place) -> list[Node | None] | None:
        """What a macro's use stands for. None if it is none."""
        name = field(node, "function") if node.type == "call_expression" else node
        if name is None or name.type not in ("identifier", "type_identifier"):
            return None
        word, preprocessor = text_of(name), place.file.preprocessor
        around = preprocessor.macro_at(place.offset)
        if around and word in (around.parameters or ()):
            return [None]
        if not preprocessor.definitions(word, place.offset):
            return None
        found = preprocessor.expansions(text_of(node), place.offset, QUALIFIERS)
        if any(each[:1] == [word] for each in found):
            return None
        return [parse_expression(b" ".join(each)) for each in found] or [None]

    def _symbols(self, node: Node, place: Place) -> list[Symbol]:
        """What a name or a member access refers to, through using-declarations."""
        if node.type == "field_expression":
            word = text_of(bare_name(name_parts(field(node, "field") or node)[-1]))
            return [each for owner in self._owners(node, place) for each in self._members(owner, word)]
        found = []
        for symbol in self._resolve(name_parts(node), place).symbols:
            using, site = self._site(symbol) if symbol.declaration.kind == "using" else (None, place)
            with self._steps:
                found += self._symbols(using.named_children[-1], site) if using else [symbol]
        return found

    def _of_name(self, node: Node, place: Place) -> Types:
        if symbols := self._symbols(node, place):
            return merged(map(self._of_symbol, symbols))
        return variable_type(text_of(node))

    @remembered
    def _of_symbol(self, symbol: Symbol) -> Types:
        kind = symbol.declaration.kind
        if kind not in ("variable", "parameter", "value-parameter", "function"):
            return (_INT,) if kind == "enumerator" else ()
        node, place = self._site(symbol)
        written = field(node, "type")
        if written is None or written.type != "placeholder_type_specifier":
            return self._type_declared(symbol)
        if kind == "function":
            return tuple(
                each._replace(layers=(FUNCTION, *each.layers)) for each in self._deduced(node, place)
            )
        declarator = declarator_of(node, symbol.declaration)
        if declarator is None or any(
            each.type == "structured_binding_declarator" for each in walk(declarator)
        ):
            return ()
        if node.type == "for_range_loop":
            return merged(map(element_of, self._types(field(node, "right"), place)))
        types = self._types(initializer_of(node, declarator), place)
        is_reference = b"&" in text_of(declarator).partition(symbol.declaration.name)[0]
        return qualified(types if is_reference else tuple(map(copied, types)), node)

    def _deduced(self, function: Node, place: Place) -> Types:
        """What a function or a lambda returns that does not say so in front."""
        head = field(function, "declarator")
        trailing = head and next((each for each in walk(head) if each.type == "trailing_return_type"), None)
        if trailing:
            return self._type_written(trailing.named_children[0], place._replace(offset=trailing.start_byte))
        last = child(field(function, "body"), "return_statement")
        value = last.named_children[0] if last and last.named_child_count else None
        return self._types(value, place._replace(offset=value.start_byte)) if value else ()

    def _of_this(self, node: Node, place: Place) -> Types:
        owner = next(self._classes_around(place), None)
        return (owner._replace(layers=(POINTER,)),) if owner else ()

    def _owners(self, access: Node, place: Place) -> Types:
        """The class whose member a `.` or a `->` names."""
        types = self._types(field(access, "argument"), place)
        return merged(map(element_of, types)) if operator_of(access) == b"->" else types

    def _of_field_expression(self, node: Node, place: Place) -> Types:
        word = text_of(bare_name(name_parts(field(node, "field") or node)[-1]))
        found = []
        for owner in self._owners(node, place):
            members = self._members(owner, word)
            types = merged(map(self._of_symbol, members)) if members else member_of(owner, word)
            is_volatile = owner.is_volatile
            found.append(
                tuple(t._replace(is_volatile=True) if is_volatile and not t.layers else t for t in types)
            )
        return merged(found)

    def _of_subscript_expression(self, node: Node, place: Place) -> Types:
        owners = self._types(field(node, "argument"), place)
        return merged(self._by_operator(each, b"[]") or element_of(each) for each in owners)

    def _by_operator(self, owner: Type, symbol: bytes) -> Types:
        members = [] if owner.layers else self._members(owner, b"operator")
        names = (declared_name(field(self._site(each)[0], "declarator")) for each in members)
        chosen = [each for each, name in zip(members, names, strict=True) if text_of(name).endswith(symbol)]
        return merged(_returned(self._of_symbol(each)) for each in chosen[:1])

    def _of_pointer_expression(self, node: Node, place: Place) -> Types:
        types = self._types(field(node, "argument"), place)
        if operator_of(node) == b"*":
            return merged(map(element_of, types))
        return tuple(each._replace(layers=(POINTER, *each.layers)) for each in types)

    def _of_new_expression(self, node: Node, place: Place) -> Types:
        types = self._type_written(field(node, "type"), place)
        return tuple(each._replace(layers=(POINTER, *each.layers)) for each in types)

    def _of_unary_expression(self, node: Node, place: Place) -> Types:
        if operator_of(node) in _TESTS:
            return (_BOOL,)
        return merged(_combined(b"*", each, _INT) for each in self._types(field(node, "argument"), place))

    def _of_binary_expression(self, node: Node, place: Place) -> Types:
        chain = []  # A long sum is a deep tree.
        first: Node | None = node
        while first and first.type == "binary_expression" and operator_of(first) not in _TESTS:
            chain.append(first)
            first = field(first, "left")
        types = (_BOOL,) if first and first.type == "binary_expression" else self._types(first, place)
        for each in reversed(chain):
            symbol = operator_of(each)
            rights = self._types(field(each, "right"), place) if types else ()
            types = merged(_combined(symbol, left, right) for left in types for right in rights or [None])
        return types

    def _of_conditional_expression(self, node: Node, place: Place) -> Types:
        first, second = (self._types(field(node, arm), place) for arm in ("consequence", "alternative"))
        return merged(common(a, b) if a.name != b.name and a.scalar else (a,) for a in first for b in second)

    def _of_call_expression(self, node: Node, place: Place) -> Types:
        callee = field(node, "function")
        if callee is None:
            return ()
        if text_of(bare_name(callee)) in CASTS:
            return self._type_written(child(field(callee, "arguments"), "type_descriptor"), place)
        is_named = callee.type in NAMES or callee.type == "field_expression"
        symbols = self._symbols(callee, place) if is_named else []
        if functions := [each for each in symbols if each.declaration.kind == "function"]:
            return self._of_overloads(functions, node, place)
        if callee.type == "field_expression" or any(
            each.declaration.kind in ("variable", "parameter") for each in symbols
        ):
            return merged(
                self._by_operator(each, b"()") or _returned((each,)) for each in self._types(callee, place)
            )
        if symbols or callee.type.endswith(("primitive_type", "type_specifier", "decltype")):
            return self._type_written(callee, place)
        word = text_of(bare_name(name_parts(callee)[-1]))
        return result_of(word, lambda: [self._types(each, place) for each in arguments_of(node)])

    def _of_overloads(self, functions: list[Symbol], call: Node, place: Place) -> Types:
        """What the overloads that take this many arguments agree on, or else the one that fits exactly."""
        arguments = arguments_of(call)
        explicit = field(
            name_parts(field(field(call, "function"), "field") or field(call, "function") or call)[-1],
            "arguments",
        )
        given = tuple(self._argument(each, place) for each in explicit.named_children) if explicit else ()
        if len(functions) > _MOST_OVERLOADS:
            return ()
        results, exact = [], []
        for symbol in functions:
            node, site = self._site(symbol)
            listed = parameter_nodes(declarator_of(node, symbol.declaration))
            if not takes(listed, len(arguments)):
                continue
            site = self._bound(node, site, given)
            wanted = [self._of_parameter(each, site) for each in listed]
            templates = [each for each, _ in parameters_of(node, site.file)]
            fits, deduced = match(wanted, [self._types(each, place) for each in arguments], templates)
            for parameter, argument in deduced:
                site = site._replace(bindings=bind(site.bindings, parameter, argument))
            results.append(_returned(self._of_symbol(Symbol(symbol.declaration, site.bindings))))
            exact += results[-1:] if fits else []
        found = merged(results)
        is_conditional = all(each.declaration.is_conditional for each in functions)
        return (
            found
            if len(set(results)) == 1 or is_conditional
            else merged(exact)
            if len(set(exact)) == 1
            else ()
        )

    def _of_parameter(self, parameter: Node, place: Place) -> Types:
        place = place._replace(offset=parameter.start_byte)
        return self._with_declarator(self._specified(parameter, place), field(parameter, "declarator"), place)

    # Constants

    def _value(self, node: Node | None, place: Place) -> int | None:
        if node is None:
            return None
        with self._steps:
            if (expanded := self._expanded(node, place)) is not None:
                return _agreed([self._value(each, place) for each in expanded])
            if node.type in NAMES or node.type == "type_identifier":
                return _agreed([self._value_of_symbol(each) for each in self._symbols(node, place)])
            if node.type == "binary_expression":
                left, right = (self._value(field(node, side), place) for side in ("left", "right"))
                return conditions.binary(operator_of(node), left, right)
            if node.type == "unary_expression":
                return conditions.unary(operator_of(node), self._value(field(node, "argument"), place))
            if node.type == "conditional_expression":
                test = self._value(field(node, "condition"), place)
                return (
                    None
                    if test is None
                    else self._value(field(node, "consequence" if test else "alternative"), place)
                )
            if node.type == "sizeof_expression":
                return self._size(field(node, "type") or field(node, "value"), place)
            return (
                conditions.integer(text_of(node))
                if not node.child_count
                else self._value(_inner(node), place)
            )

    def _value_of_symbol(self, symbol: Symbol) -> int | None:
        declaration = symbol.declaration
        if declaration.kind == "value-parameter":
            bound = dict(symbol.bindings).get(declaration)
            return bound if isinstance(bound, int) else None
        node, place = self._site(symbol)
        if declaration.kind == "enumerator":
            steps = 0
            while not field(node, "value") and node.prev_named_sibling:
                node, steps = node.prev_named_sibling, steps + 1
            return conditions.binary(
                b"+", self._value(field(node, "value"), place) if field(node, "value") else 0, steps
            )
        declarator = declarator_of(node, declaration) if declaration.kind == "variable" else None
        found = only(self._of_symbol(symbol)) if declarator else None
        is_constant = declarator and found and found.is_const and found.is_integer
        return self._value(initializer_of(node, declarator), place) if declarator and is_constant else None

    def _size(self, node: Node | None, place: Place) -> int | None:
        inner = node and (_inner(node) if node.type == "parenthesized_expression" else node)
        return _agreed(
            [size_of(each) for each in self._types(inner, place) or self._type_written(inner, place)]
        )


def size_of(type_: Type) -> int | None:
    """Known for scalars, vectors, pointers and arrays of those."""
    if type_.target is None:
        return sizes().get(type_.name) if type_.is_named(type_.name) else None
    return (
        8
        if type_.layers[0] == POINTER
        else conditions.binary(b"*", type_.layers[0].size, size_of(type_.target))
    )


def arguments_of(call: Node) -> list[Node]:
    listed = field(call, "arguments")
    return listed.named_children if listed else []


def parameter_nodes(declarator: Node | None) -> list[Node]:
    """Of a function's or a lambda's declarator. `(void)` has none."""
    name = declared_name(declarator)
    listed = field(name.parent if name else declarator, "parameters")
    return [each for each in listed.named_children if text_of(each) != b"void"] if listed else []


def takes(parameters: list[Node], count: int) -> bool:
    is_variadic = bool(parameters and parameters[0].parent and b"..." in text_of(parameters[0].parent))
    required = sum(each.type == "parameter_declaration" for each in parameters)
    return required <= count and (count <= len(parameters) or is_variadic)


def initializer_of(declaration: Node, declarator: Node) -> Node | None:
    """The one value that a variable starts from."""
    value = field(declarator, "value") or field(declaration, "value") or field(declaration, "default_value")
    if value and value.type in ("initializer_list", "argument_list"):
        return value.named_children[0] if value.named_child_count == 1 else None
    return value


def _inner(node: Node) -> Node | None:
    """The operand whose type or value an expression has."""
    if node.type in _SAME_AS or node.type == "cast_expression":
        return field(node, _SAME_AS.get(node.type, "value"))
    is_wrapper = node.type in ("parenthesized_expression", "type_descriptor") and node.named_child_count == 1
    return node.named_children[0] if is_wrapper else None


def _agreed(values: list[int | None]) -> int | None:
    return values[0] if len(set(values)) == 1 else None


def copied(type_: Type) -> Type:
    """What `auto` makes of it."""
    if type_.layers:
        return (
            type_._replace(layers=(POINTER, *type_.layers[1:])) if type_.layers[0].kind == "array" else type_
        )
    return type_._replace(is_const=False, is_volatile=False)


def _returned(callees: Types) -> Types:
    """What calling each of these gives."""
    called = (each.target if each.layers[:2] == (POINTER, FUNCTION) else each for each in callees)
    return merged(
        (each.target,)
        if each and each.target and each.layers[0] == FUNCTION
        else (each,)
        if each and each.is_dependent and not each.name
        else ()
        for each in called
    )


def _combined(symbol: bytes, left: Type, right: Type | None) -> Types:
    """The result of an arithmetic operator."""
    is_address = left.is_pointer or left.is_named(b"CUdeviceptr")
    if symbol == b"-" and is_address and right and (right.is_pointer or right.is_named(b"CUdeviceptr")):
        return (Type(b"long"),)
    if is_address and symbol in (b"+", b"-"):
        return (copied(left),)
    if left.is_integer and symbol in (b"<<", b">>"):
        return common(left, _INT)
    if right is None:
        return ()
    if symbol == b"+" and (right.is_pointer or right.is_named(b"CUdeviceptr")):
        return (copied(right),)
    return common(left, right) or (
        (copied(left),) if left.name == right.name and not left.declaration else ()
    )
