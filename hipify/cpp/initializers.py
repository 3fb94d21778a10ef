"""What a value initialises, and how a braced list is dealt out to members and elements."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import NamedTuple

from hipify.cpp.expressions import takes
from hipify.cpp.functions import Function, defined_function
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, bare_name, child, declared_name, field, name_parts, text_of
from hipify.cpp.supplied import element_of
from hipify.cpp.types import POINTER, Layer, Type, Types, merged

LIST = "initializer_list"
_SEQUENCES = frozenset(
    b"vector deque list set initializer_list valarray host_vector device_vector universal_vector".split()
)
_INSERTIONS = frozenset({b"push_back", b"push_front", b"push", b"fill"})
_DECLARED_BY = {"init_declarator", "field_declaration", "optional_parameter_declaration"}
TAKE_VALUES = _DECLARED_BY | {
    "argument_list",
    "assignment_expression",
    "return_statement",
    "parameter_declaration",
}
_NO_VALUES = frozenset({LIST, "argument_list", "string_literal"})
_DEEPEST = 32

_Member = tuple[bytes, Types]


class Initialization(NamedTuple):
    """A scalar, a vector, or something that is not taken apart further, with the values that it gets."""

    types: Types
    values: list[Node]
    braces: Node | None = None
    """Its own list, if it has one."""
    is_elided: bool = False
    """Its braces are left out. Such a vector is followed by each aggregate that it starts, with that one's
    first and last value."""


def initialised_by(model: Model, value: Node) -> Types:
    """The type of the variable, member, parameter, result or assigned thing that a whole value goes to."""
    parent = value.parent
    if parent is None:
        return ()
    if value.type == LIST and model.source.token_before(value.start_byte) == b")":
        closed = model.syntax.enclosing(model.source.previous_end(value.start_byte) - 1)[0].parent
        if closed and closed.type == "decltype":  # The grammar lacks `decltype(a){1}`.
            return model.types_written(closed)
    if parent.type == "compound_literal_expression" and not text_of(field(parent, "type")):
        return initialised_by(model, parent)  # The grammar has no braces for a default argument.
    if parent.type in _DECLARED_BY:
        return _declared(model, value.prev_named_sibling)
    if parent.type in ("compound_literal_expression", "new_expression"):
        is_single = parent.type == "new_expression" and not field(parent, "declarator")
        return model.types_written(field(parent, "type")) if is_single else model.types_of(parent)
    if parent.type == "assignment_expression" and field(parent, "right") == value:
        return model.types_of(field(parent, "left"))
    if parent.type == "return_statement":
        function = model.function_at(value.start_byte)
        return model.result_types(function) if function else ()
    if parent.type == "field_initializer":
        name = bare_name(name_parts(parent.named_children[0])[-1])
        members = [each for each in model.lookup(name.start_byte) if each.kind == "variable"]
        owner = model.class_at(name.start_byte)
        members = (model.members_of(owner, text_of(name)) if owner else []) or members
        return merged(map(model.types_declared, members)) or model.types_written(parent.named_children[0])
    if parent.type == "parameter_declaration" and parent.parent and parent.parent.named_child_count == 1:
        return _declared(model, parent.parent.parent)  # `T x(a);` reads as a prototype.
    return (
        _parameter(model, parent, parent.named_children.index(value))
        if parent.type == "argument_list"
        else ()
    )


def written_type(model: Model, value: Node) -> Node | None:
    """How the source spells the type of the plain variable or the temporary that a value initialises."""
    holder, name = value.parent, value.prev_named_sibling
    if holder is None or name is None:
        return None
    if holder.type in ("compound_literal_expression", "new_expression"):
        return name if name == field(holder, "type") else None
    if holder.type == "field_initializer":
        owner = model.class_at(name.start_byte)
        members = model.members_of(owner, text_of(name)) if owner else []
        is_here = members and members[0].path == model.file.path
        return field(model.file.node_of(members[0]), "type") if is_here else None
    if holder.type not in _DECLARED_BY or name.type not in ("identifier", "field_identifier"):
        return None
    return field(holder.parent if holder.type == "init_declarator" else holder, "type")


def initializations(model: Model) -> Iterator[Initialization]:
    """What each braced list of the file comes down to. Unknown types are empty."""
    for braces in model.syntax.with_token(b"{", LIST, among=model.file.outline.possible_lists()):
        yield from _dealt(model, braces)


def conversions(model: Model, nodes: Iterable[Node]) -> Iterator[tuple[Node, Types]]:
    """Each value that is passed, returned or stored by one of the nodes, with the type that it goes to."""
    for node in nodes:
        if node.type == LIST:
            yield from ((each.values[0], each.types) for each in _dealt(model, node) if len(each.values) == 1)
        values = node.named_children if node.type in TAKE_VALUES else []
        if node.type != "argument_list":
            is_unset = node.type == "field_declaration" and not field(node, "default_value")
            values = [] if is_unset else values[-1:]
        yield from ((each, initialised_by(model, each)) for each in values if each.type not in _NO_VALUES)


def _dealt(model: Model, braces: Node) -> Iterator[Initialization]:
    # The type of a loop's list is deduced from it.
    is_inner = braces.parent and braces.parent.type in (LIST, "initializer_pair", "for_range_loop")
    if braces.named_child_count and not is_inner:
        yield from _Dealer(model).deal(braces, initialised_by(model, braces))


def _declared(model: Model, declarator: Node | None) -> Types:
    name = declared_name(declarator)
    found = name and model.file.declaration_at(name_parts(name)[-1].start_byte)
    return model.types_declared(found) if found and found.kind != "function" else ()


def _parameter(model: Model, arguments: Node, index: int) -> Types:
    call, count = arguments.parent, arguments.named_child_count
    callee = field(call, "function")
    if callee and _is_macro_call(model, callee):
        return ()
    if call and callee:
        if functions := model.callees(call) or _call_operators(model, callee, count):
            return _agreed(model, functions, index)
        if text_of(field(callee, "field")) in _INSERTIONS:
            return merged(map(element_of, model.types_of(field(callee, "argument"))))
    made = model.types_written(callee) if callee else initialised_by(model, arguments)
    if len(made) == 1 and (constructors := _constructors(model, made[0], count)):
        return _agreed(model, constructors, index)
    is_copy = count == 1 and not callee and not any(each.declaration or each.arguments for each in made)
    return made if is_copy or (count == 1 and all(t.vector or t.is_named(b"dim3") for t in made)) else ()


def _is_macro_call(model: Model, callee: Node) -> bool:
    """A macro takes its arguments as they are written, unless it has the name of a function too."""
    name = text_of(callee)
    macros = model.preprocessor.definitions(name, callee.start_byte)
    return any(each.parameters is not None for each in macros) and not model.lookup(callee.start_byte)


def _call_operators(model: Model, callee: Node, count: int) -> list[Function]:
    """What a call of a functor or a lambda reaches."""
    found = []
    for each in model.lookup(callee.start_byte) if callee.type == "identifier" else ():
        file = model.file_of(each)
        value = (
            field(file.syntax.enclosing(each.offset)[0].parent, "value") if each.kind == "variable" else None
        )
        if value and value.type == "lambda_expression":
            found.append(defined_function(file, value))
        elif each.kind != "variable" and each.kind != "parameter":
            return []  # A type's name calls its constructor.
    members = (each for record in model.types_of(callee) for each in model.members_of(record, b"operator"))
    functions = (model.function_of(each) for each in members if each.kind == "function")
    found += [each for each in functions if each.name == b"operator()"]
    return [each for each in found if takes(each.parameters, count)]


def _agreed(model: Model, overloads: list[Function], index: int) -> Types:
    found = {types for each in overloads for types in model.parameter_types(each)[index : index + 1]}
    return found.pop() if len(found) == 1 else ()


def _constructors(model: Model, record: Type, count: int) -> list[Function]:
    return [each for each in model.constructors(record) if takes(each.parameters, count)]


class _Dealer:
    """Walks a list as C++ initialises an aggregate, where inner braces may be left out."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._depth = 0

    def deal(self, braces: Node, types: Types) -> Iterator[Initialization]:
        values = deque(braces.named_children)
        members = self._members(types, len(values))
        is_copy = len(values) == 1 and members is not None and self._is_a(values[0], types)
        if members is None or is_copy:
            yield Initialization(types, list(values), braces)
            members = []
            values = deque(each for each in map(_without_designator, values) if each.type == LIST)
        yield from self._fill(values, members)
        yield from self._unknown(values)

    def _unknown(self, values: deque[Node]) -> Iterator[Initialization]:
        while values:
            yield from self._take(deque([_without_designator(values.popleft())]), ())

    def _fill(self, values: deque[Node], members: Iterable[_Member]) -> Iterator[Initialization]:
        for name, types in members:
            if not values:
                return
            designator = child(values[0], "field_designator")
            if designator and name and text_of(designator.named_children[0]) != name:
                continue
            if values[0].type == "initializer_pair":
                is_plain = values[0].named_child_count == 2
                yield from self._take(
                    deque([_without_designator(values.popleft())]), types if is_plain else ()
                )
            elif types or values[0].type == LIST or len(values) == 1:
                yield from self._take(values, types)
            else:
                yield from self._unknown(values)  # So is the number of values that it takes.

    def _take(self, values: deque[Node], types: Types) -> Iterator[Initialization]:
        """Consume the values that initialise one thing."""
        first = values[0]
        self._depth += 1
        if self._depth > _DEEPEST:
            yield Initialization((), [values.popleft()])
        elif first.type == LIST:
            yield from self.deal(values.popleft(), types)
        elif not types or types[0].scalar or not self._is_elided(first, types[0]):
            yield Initialization(types, [values.popleft()])
        elif vector := types[0].vector:
            count = min(vector.rank, len(values))
            yield Initialization(types, [values.popleft() for _ in range(count)], is_elided=True)
        else:
            before = len(values)
            parts = list(self._fill(values, self._aggregate(types) or []))
            yield from parts if len(values) < before else [Initialization((), [values.popleft()])]
            if parts and parts[0].is_elided:
                last = max((part.braces or part.values[-1] for part in parts), key=lambda each: each.end_byte)
                yield Initialization(types, [first, last], is_elided=True)
        self._depth -= 1

    def _is_elided(self, value: Node, wanted: Type) -> bool:
        """The value goes to the first part of the thing, and not to the whole."""
        if not wanted.vector and self._aggregate((wanted,)) is None:
            return False
        given = self._model.types_of(value)
        if wanted.layers:
            return "string" not in value.type
        return bool(given) and all(each.scalar or (each.vector and not wanted.vector) for each in given)

    def _is_a(self, value: Node, types: Types) -> bool:
        given = self._model.types_of(value)
        return bool(given) and (given[0].name, given[0].layers) == (types[0].name, types[0].layers)

    def _members(self, types: Types, count: int) -> Iterable[_Member] | None:
        """What the values of a list go to, in order. None if the thing is not taken apart."""
        if not types:
            return None
        first = types[0]
        if first.layers or (first.base in _SEQUENCES and not first.declaration):
            return repeat((b"", merged(map(element_of, types))))
        if first.is_named(b"dim3"):
            return repeat((b"", (Type(b"unsigned int"),)))
        if first.base in (b"pair", b"tuple") and not first.declaration:
            return [(b"", each if isinstance(each, tuple) else ()) for each in first.arguments]
        if first.base in (b"map", b"unordered_map") and not first.declaration:
            return repeat((b"", (Type(b"std::pair", arguments=first.arguments[:2]),)))
        if constructors := _constructors(self._model, first, count):
            return [(b"", _agreed(self._model, constructors, index)) for index in range(count)]
        return self._aggregate(types)

    def _aggregate(self, types: Types) -> Iterable[_Member] | None:
        first, model = types[0], self._model
        if first.base == b"array" and not (first.declaration or first.layers) and first.arguments[1:]:
            count = first.arguments[1]
            layer = Layer("array", count if isinstance(count, int) else None)
            return [(b"", tuple(each._replace(layers=(layer, *each.layers)) for each in element_of(first)))]
        if first.layers:
            element, size = (b"", merged(map(element_of, types))), first.layers[0].size
            return None if first.layers[0] == POINTER else repeat(element, size) if size else repeat(element)
        if not first.declaration or first.declaration.kind != "class" or len(types) > 1:
            return None
        if any(each.body or each.parameters[1:] for each in model.constructors(first)):
            return None
        bases: list[_Member] = [(b"(base)", (each,)) for each in model.bases(first)]
        return bases + [(member.name, held) for member, held in model.fields_of(first)]


def _without_designator(value: Node) -> Node:
    return (field(value, "value") or value) if value.type == "initializer_pair" else value
