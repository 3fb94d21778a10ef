"""The questions that rules ask about C++. An answer that is None or empty means unknown, never "no"."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial, wraps
from itertools import chain, filterfalse
from typing import ParamSpec, TypeVar, cast

from hipify.cpp.brackets import closing
from hipify.cpp.declarations import Declaration, Scope, placement
from hipify.cpp.expressions import NAMES, Expressions, arguments_of, copied, takes
from hipify.cpp.file import File, Project, project_of
from hipify.cpp.functions import Function, Space, declared_function, defined_function
from hipify.cpp.memo import remembered
from hipify.cpp.nodes import Node, bare_name, child, declared_name, field, name_parts, span_of, text_of
from hipify.cpp.scopes import Place, Symbol, path_of
from hipify.cpp.source import Source
from hipify.cpp.switches import Switches
from hipify.cpp.syntax import parse_expression, parse_type
from hipify.cpp.type_names import TooDeepError
from hipify.cpp.types import FUNCTION, Type, Types, merged, only
from hipify.edits import Span
from hipify.facts import ExpressionType
from hipify.include_graph import NO_PROJECT, IncludeGraph
from hipify.settings import Settings

_Parameters = ParamSpec("_Parameters")
_Answer = TypeVar("_Answer")
_FUNCTIONS = ("function_definition", "lambda_expression")
_NAME_PARTS = NAMES | {"template_type", "template_method", "dependent_name", "nested_namespace_specifier"}


def _or_unknown(
    unknown: Callable[[], _Answer],
) -> Callable[[Callable[_Parameters, _Answer]], Callable[_Parameters, _Answer]]:
    def decorate(question: Callable[_Parameters, _Answer]) -> Callable[_Parameters, _Answer]:
        @wraps(question)
        def answer(*arguments: _Parameters.args, **named: _Parameters.kwargs) -> _Answer:
            try:
                return question(*arguments, **named)
            except TooDeepError:
                return unknown()

        return answer

    return decorate


def _unnamed(type_: Type) -> Type:
    """Each declaration of a template may call its parameters otherwise."""
    if type_.is_dependent and not type_.arguments:
        return type_._replace(name=b"")
    arguments = (each if isinstance(each, int) else tuple(map(_unnamed, each)) for each in type_.arguments)
    return type_._replace(arguments=tuple(arguments), bindings=())


class Model(Expressions):
    """One file, with the files that share a translation unit with it. Offsets and nodes are this file's."""

    def __init__(
        self,
        source: Source,
        settings: Settings,
        reverse: bool = False,
        graph: IncludeGraph | None = None,
        libclang: Mapping[Span, ExpressionType] | None = None,
        project: Project | None = None,
    ) -> None:
        super().__init__(source, project or project_of(graph or NO_PROJECT, settings, reverse))
        self.source = source
        self.settings = settings
        self.reverse = reverse
        self.syntax = self.file.syntax
        self.preprocessor = self.file.preprocessor
        self.branches = self.file.branches
        self.switches = Switches(self.file, self._project)
        self._libclang = libclang or {}
        self._spaces: dict[Span, Space | None] = {}
        self._others: dict[str, Model] = {}

    def for_file(self, file: File) -> Model:
        """The model that answers for the nodes of another file, such as the body of a callee."""
        if file.path == self.source.path:
            return self
        if file.path not in self._others:
            self._others[file.path] = Model(file.source, self.settings, self.reverse, project=self._project)
        return self._others[file.path]

    def under(self, settings: Settings) -> Model:
        """This file as a build with other settings reads it."""
        project = Project(self._project.graph, settings, self.reverse)
        return Model(self.source, settings, self.reverse, project=project)

    def in_view(self) -> Iterator[Model]:
        """The models of this file and of all that share a translation unit with it."""
        graph, own = self._project.graph, self.source.path
        others = graph.paths(graph.around(own) & ~graph.bit(own))
        return chain([self], (self.for_file(self._project.file(path)) for path in others))

    # Names

    @remembered
    @_or_unknown(list[Declaration])
    def lookup(self, offset: int) -> list[Declaration]:
        """The project's declarations that the name at `offset` refers to, or is. None for a library's."""
        if declared := self.file.declaration_at(offset):
            return [declared]
        written, place = self._written(offset), Place(self.file, offset)
        if written is None or written.type == "primitive_type":
            return [each.declaration for each in self._lookup(self.source.word_at(offset), place)]
        if written.parent and field(written.parent, "field") == written:
            return [each.declaration for each in self._symbols(written.parent, place)]
        parts = [part for part in name_parts(written) if part.start_byte <= offset]
        if 0 < len(parts) < len(name_parts(written)):
            return [each.declaration for each in self._resolve(parts, place).symbols]
        return [each.declaration for each in self._symbols(written, place)]

    @_or_unknown(set[bytes])
    def namespaces_of(self, offset: int) -> set[bytes]:
        """Where a name that the project does not declare can come from, such as `cub`, or `b""`.

        This sees through aliases, macros, using-directives and using-declarations.
        """
        written = self._written(offset)
        parts = [part for part in name_parts(written) if part.start_byte <= offset] if written else []
        return set(self._origins(parts, Place(self.file, offset))) if parts else set()

    def _origins(self, parts: list[Node], place: Place) -> Iterator[bytes]:
        name = self._resolve(parts, place)
        for symbol in name.symbols:
            if symbol.declaration.kind == "using":
                node, site = self._site(symbol)
                with self._steps:
                    yield from list(self._origins(name_parts(node.named_children[-1]), site))
        if name.symbols:
            return
        if name.scopes is None:
            scopes = [scope for group in self._namespaces_around(place) for scope in group]
        else:
            scopes = self._with_opened([path_of(each) for each in name.scopes if not each.is_dependent])
        yield from map(b"::".join, scopes)

    def _written(self, offset: int) -> Node | None:
        """The whole name, with its qualifiers and template arguments, that has a word at `offset`."""
        nodes = self.syntax.enclosing(offset)
        if nodes[0].start_byte != offset or nodes[0].child_count:
            return None
        outer = next((index for index, node in enumerate(nodes) if index and node.type not in _NAME_PARTS), 1)
        return nodes[outer - 1]

    def scope_at(self, offset: int) -> Scope:
        """The namespaces and classes around a place."""
        return placement(self.syntax.enclosing(offset))[0]

    def is_from_toolkit(self, span: Span) -> bool | None:
        """Whether CUDA's headers declare what an expression names. Only libclang can tell."""
        return self._libclang[span].from_toolkit if span in self._libclang else None

    @_or_unknown(frozenset[bytes])
    def specifiers_of(self, declaration: Declaration) -> frozenset[bytes]:
        """The words in front of a declared name, such as `__shared__`, also those behind macros."""
        file = self.file_of(declaration)
        node = file.node_of(declaration)
        first = field(node, "declarator")
        return file.specifiers_in(file.specifiers_of(node, first.start_byte if first else declaration.offset))

    # Types

    @_or_unknown(tuple[Type, ...])
    def types_of(self, expression: Node | Span | None) -> Types:
        """One type for each `#if` branch that gives it another."""
        span = span_of(expression) if isinstance(expression, Node) else expression
        if span is None:
            return ()
        node = expression if isinstance(expression, Node) else self.syntax.node(*span)
        place = Place(self.file, span.start)
        if span in self._libclang:
            # CUDA's handles are integers and pointers to libclang, and types of their own to the rules.
            names = self._libclang[span].names
            spelled = next(
                (name for name in names if name.removeprefix("const ").lower().startswith("cu")), names[-1]
            )
            if found := self._type_written(parse_type(spelled.encode()), place):
                return found
        declared = self.file.declaration_at(span.start) if node and not node.child_count else None
        return self._of_symbol(Symbol(declared)) if declared else self._types(node, place)

    @_or_unknown(tuple[Type, ...])
    def owners_of(self, access: Node) -> Types:
        """The class whose member a `.` or a `->` names."""
        return self._owners(access, Place(self.file, access.start_byte))

    def type_of(self, expression: Node | Span | None) -> Type | None:
        """None if it is unknown, or not the same in every branch."""
        return only(self.types_of(expression))

    @_or_unknown(tuple[Type, ...])
    def types_written(self, written: Node | None) -> Types:
        """What a type's node stands for: a name, a specifier, or the type of a cast."""
        return self._type_written(written, Place(self.file, written.start_byte)) if written else ()

    @_or_unknown(tuple[Type, ...])
    def types_declared(self, declaration: Declaration) -> Types:
        """The type of a variable or a function, or what an alias or a class stands for."""
        symbol = Symbol(declaration)
        return self._of_symbol(symbol) or (
            self._types_declared([symbol], None) if declaration.kind in ("alias", "class", "enum") else ()
        )

    @_or_unknown(list[tuple[Declaration, Types]])
    def fields_of(self, record: Type) -> list[tuple[Declaration, Types]]:
        """The data members of one of the project's classes, in order, without those of its bases."""
        if record.declaration is None or record.layers:
            return []
        file = self.file_of(record.declaration)
        body = field(file.node_of(record.declaration), "body")
        holders = [each for each in body.named_children if each.type == "field_declaration"] if body else []
        names = (
            declared_name(each) for holder in holders for each in holder.children_by_field_name("declarator")
        )
        found = (file.declaration_at(name.start_byte) for name in names if name)
        return [
            (each, self._of_symbol(Symbol(each, record.bindings)))
            for each in found
            if each
            and each.kind == "variable"
            and not each.is_skipped
            and b"static" not in self.specifiers_of(each)
        ]

    @_or_unknown(list[Declaration])
    def members_of(self, record: Type, name: bytes) -> list[Declaration]:
        return [each.declaration for each in self._members(record, name)]

    @_or_unknown(lambda: cast(Type | None, None))
    def class_at(self, offset: int) -> Type | None:
        """The class whose definition or method holds `offset`."""
        return next(self._classes_around(Place(self.file, offset)), None)

    @_or_unknown(lambda: cast(int | None, None))
    def value_of(self, expression: Node | Span | None) -> int | None:
        """The value of an integer constant."""
        if isinstance(expression, Span):  # It may stand in a directive.
            node = self.syntax.node(*expression) or parse_expression(self.source.code[slice(*expression)])
            return self._value(node, Place(self.file, expression.start))
        return self._value(expression, Place(self.file, expression.start_byte)) if expression else None

    # Functions

    def functions_around(self, offset: int) -> list[Function]:
        """The lambdas and the function whose definitions hold `offset`, innermost first."""
        nodes = self.syntax.enclosing(offset)
        return [self._defined(node) for node in nodes if node.type in _FUNCTIONS]

    @remembered
    def _defined(self, node: Node) -> Function:
        return defined_function(self.file, node)

    def function_at(self, offset: int) -> Function | None:
        return next(iter(self.functions_around(offset)), None)

    def functions(self, is_wanted: Callable[[bytes], bool] = bool) -> list[Function]:
        """This file's prototypes and definitions that stand in no function and no macro, in order.

        Only those are parsed whose names are wanted.
        """
        names = filter(is_wanted, self.file.outline.function_names())
        found = (each for name in names for each in self.file.outer_declarations(name))
        functions = (each for each in found if each.kind == "function")
        return list(map(self.function_of, sorted(functions, key=lambda each: each.offset)))

    def constructors(self, record: Type) -> list[Function]:
        if record.declaration is None or record.layers:
            return []
        found = self.file_of(record.declaration).declarations_in(
            record.declaration.name, record.declaration.extent
        )
        own = (each for each in found if each.kind == "function" and each.owner == record.declaration.extent)
        return [each for each in map(self.function_of, own) if not each.name.startswith(b"~")]

    @remembered
    def function_of(self, declaration: Declaration) -> Function:
        return declared_function(self.file_of(declaration), declaration)

    @remembered
    def functions_named(self, name: bytes) -> list[Function]:
        """Each prototype and definition in the translation unit."""
        return [self.function_of(each) for each in self.declarations(name) if each.kind == "function"]

    def overloads_of(self, function: Function) -> list[Function]:
        """`functions_named` for its name, which for an operator includes the symbol."""
        own = function.declaration
        return self._by_full_name(own.name).get(function.name, []) if own else []

    @remembered
    def _by_full_name(self, word: bytes) -> dict[bytes, list[Function]]:
        found: dict[bytes, list[Function]] = {}
        for function in self.functions_named(word):
            found.setdefault(function.name, []).append(function)
        return found

    @remembered
    @_or_unknown(list[Types])
    def parameter_types(self, function: Function) -> list[Types]:
        return [self._of_parameter(each, Place(function.file, 0)) for each in function.parameters]

    @_or_unknown(tuple[Type, ...])
    def result_types(self, function: Function) -> Types:
        if function.declaration is None:
            return self._deduced(function.node, Place(function.file, function.node.start_byte))
        types = self._of_symbol(Symbol(function.declaration))
        return merged((each.target,) if each.target and each.layers[0] == FUNCTION else () for each in types)

    @remembered
    def callees(self, call: Node) -> list[Function]:
        """The project's functions that a call may reach, by their name and their number of parameters."""
        callee = field(call, "function")
        name = bare_name(name_parts(field(callee, "field") or callee)[-1]) if callee else None
        found = (
            (self.function_of(each) for each in self.lookup(name.start_byte) if each.kind == "function")
            if name
            else ()
        )
        return [each for each in found if takes(each.parameters, len(arguments_of(call)))]

    def callers(self, function: Function) -> list[Node]:
        """This file's calls that may reach it."""
        calls = (
            next((node for node in self.syntax.enclosing(offset)[:5] if node.type == "call_expression"), None)
            for offset in self.source.find(function.name)
        )
        same = partial(self.is_same_function, function)
        return [call for call in dict.fromkeys(calls) if call and any(map(same, self.callees(call)))]

    def all_callers(self, function: Function) -> Iterator[tuple[Model, Node]]:
        """`callers` here and in the files that include this one, each with the model that answers for it."""
        above = map(self._project.file, self._project.graph.paths(self._above))
        for file in chain([self.file], (each for each in above if function.name in each.source.words)):
            model = self.for_file(file)
            yield from ((model, call) for call in model.callers(function))

    def is_same_function(self, first: Function, second: Function) -> bool:
        """They are declarations of one function, as far as the types of their parameters are known."""
        one, other = first.declaration, second.declaration
        if one is None or other is None or first.name != second.name or one.scope[-1:] != other.scope[-1:]:
            return False
        return self._signature(first) == self._signature(second)

    @remembered
    def _signature(self, function: Function) -> object:
        """What tells overloads apart: no `const` on a copy, and no size on an array."""
        pairs = zip(function.parameters, self.parameter_types(function), strict=False)
        by_reference = [(b"&" in text_of(field(node, "declarator")), types) for node, types in pairs]
        name = function.written_name
        is_const = bool(name and name.parent and child(name.parent, "type_qualifier"))
        return is_const, [
            tuple(_unnamed(each if is_reference else copied(each)) for each in types)
            for is_reference, types in by_reference
        ]

    def space_at(self, offset: int) -> Space | None:
        """Where the code at `offset` runs. In a macro's body, that is wherever this file uses the macro."""
        if self.is_plainly_host(offset):
            return Space.HOST
        for function in self.functions_around(offset):
            space = self.space_of(function) if self._is_inside(function, offset) else None
            if space is None or space:
                return space
        macro = self.preprocessor.macro_at(offset)
        if macro is None:
            is_garbled = any(node.is_error for node in self.syntax.enclosing(offset))
            return None if is_garbled else Space.HOST
        if macro.span in self._spaces:
            return self._spaces[macro.span]
        self._spaces[macro.span] = None
        spaces = [self.space_at(at) for at in self.source.find(macro.name) if self.source.is_code(at)]
        if spaces and None not in spaces:
            self._spaces[macro.span] = Space(sum({bit.value for space in spaces if space for bit in space}))
        return self._spaces[macro.span]

    def is_plainly_host(self, offset: int) -> bool:
        """The words alone show that the place is in a host function."""
        body = self.file.outline.function_bodies.around(offset)
        if body is None or self.source.directive_at(offset) or self.file.space_marks.lead_to(offset):
            return False
        return not self._may_be_qualified_elsewhere(body)

    @remembered
    def _may_be_qualified_elsewhere(self, body: Span) -> bool:
        return any(map(self.may_be_qualified, self.file.outline.names_before(body)))

    def device_nodes(self, token: bytes, *types: str) -> Iterator[Node]:
        """`Syntax.with_token`, less the nodes that are plainly the host's."""
        return self.syntax.with_token(
            token, *types, among=filterfalse(self.is_plainly_host, self.source.find_token(token))
        )

    def _is_inside(self, function: Function, offset: int) -> bool:
        """After a syntax error the parser can miss the end of a function."""
        body = function.body
        end = closing(self.source.code_at(offset), body.start_byte) if body and body.has_error else None
        return end is None or offset <= end

    @remembered
    def space_of(self, function: Function) -> Space | None:
        """With the qualifiers of its other declarations. A lambda that has none has an empty space."""
        space, own = function.written_space, function.declaration
        if own and space is not None and not space:
            others = (
                each for each in self.functions_named(own.name) if not each.body and each.declaration != own
            )
            marked = (each for each in others if each.written_space != Space(0))
            space = next((f.written_space for f in marked if self.is_same_function(f, function)), Space.HOST)
        return space

    def runs_on_device(self, offset: int) -> bool | None:
        space = self.space_at(offset)
        return None if space is None else space != Space.HOST

    def runs_on_host(self, offset: int) -> bool | None:
        space = self.space_at(offset)
        return None if space is None else Space.HOST in space

    def text(self, node: Node | None) -> bytes:
        """The file's blanked code, which has the qualifiers that a node's own text lacks."""
        return self.source.code[slice(*span_of(node))] if node else text_of(node)
