"""What rules ask about C++: the questions of `Meanings`, and those about functions and where they run."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import chain, filterfalse

from hipify.cpp.brackets import closing
from hipify.cpp.declarations import Declaration, Scope
from hipify.cpp.expressions import arguments_of, copied, takes
from hipify.cpp.file import File, Project, project_of
from hipify.cpp.functions import Function, Space, declared_function, defined_function
from hipify.cpp.meanings import Meanings, or_unknown
from hipify.cpp.memo import remembered
from hipify.cpp.nodes import Node, bare_name, child, field, name_parts, span_of, text_of
from hipify.cpp.scopes import Place, Symbol
from hipify.cpp.source import Source
from hipify.cpp.switches import Switches
from hipify.cpp.types import FUNCTION, Type, Types, merged
from hipify.edits import Span
from hipify.facts import ExpressionType
from hipify.include_graph import NO_PROJECT, IncludeGraph
from hipify.settings import Settings

_FUNCTIONS = ("function_definition", "lambda_expression")


def _unnamed(type_: Type) -> Type:
    """Each declaration of a template may call its parameters otherwise."""
    if type_.is_dependent and not type_.arguments:
        return type_._replace(name=b"")
    arguments = (each if isinstance(each, int) else tuple(map(_unnamed, each)) for each in type_.arguments)
    return type_._replace(arguments=tuple(arguments), bindings=())


class Model(Meanings):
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
        super().__init__(
            source, project or project_of(graph or NO_PROJECT, settings, reverse), libclang or {}
        )
        self.settings = settings
        self.reverse = reverse
        self.preprocessor = self.file.preprocessor
        self.branches = self.file.branches
        self.switches = Switches(self.file, self._project)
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

    def overloads_of(self, function: Function, *, anywhere: bool = False) -> list[Function]:
        """The declarations of its name in its class or namespace. An operator's name includes the symbol."""
        if (own := function.declaration) is None:
            return []
        return self._by_name(own.name, None if anywhere else own.scope[-1:]).get(function.name, [])

    @remembered
    def _by_name(self, word: bytes, scope: Scope | None) -> dict[bytes, list[Function]]:
        found: dict[bytes, list[Function]] = {}
        for each in self.declarations(word):
            if each.kind == "function" and scope in (None, each.scope[-1:]):
                function = self.function_of(each)
                found.setdefault(function.name, []).append(function)
        return found

    @remembered
    @or_unknown(list[Types])
    def parameter_types(self, function: Function) -> list[Types]:
        return [self._of_parameter(each, Place(function.file, 0)) for each in function.parameters]

    @or_unknown(tuple[Type, ...])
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
                each for each in self.overloads_of(function) if not each.body and each.declaration != own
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
