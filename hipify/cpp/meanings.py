"""The questions about names and types. An answer that is None or empty means unknown, never "no"."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from typing import ParamSpec, TypeVar, cast

from hipify.cpp.declarations import Declaration, Scope, placement
from hipify.cpp.expressions import NAMES, Expressions
from hipify.cpp.file import Project
from hipify.cpp.memo import remembered
from hipify.cpp.nodes import Node, declared_name, field, name_parts, span_of
from hipify.cpp.scopes import Place, Symbol, path_of
from hipify.cpp.source import Source
from hipify.cpp.syntax import parse_expression, parse_type
from hipify.cpp.type_names import TooDeepError
from hipify.cpp.types import Type, Types, only
from hipify.edits import Span
from hipify.facts import ExpressionType

_Parameters = ParamSpec("_Parameters")
_Answer = TypeVar("_Answer")
_NAME_PARTS = NAMES | {"template_type", "template_method", "dependent_name", "nested_namespace_specifier"}


def or_unknown(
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


class Meanings(Expressions):
    def __init__(self, source: Source, project: Project, libclang: Mapping[Span, ExpressionType]) -> None:
        super().__init__(source, project)
        self.source = source
        self.syntax = self.file.syntax
        self._libclang = libclang

    # Names

    @remembered
    @or_unknown(list[Declaration])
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

    @or_unknown(set[bytes])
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

    @or_unknown(frozenset[bytes])
    def specifiers_of(self, declaration: Declaration) -> frozenset[bytes]:
        """The words in front of a declared name, such as `__shared__`, also those behind macros."""
        file = self.file_of(declaration)
        node = file.node_of(declaration)
        first = field(node, "declarator")
        return file.specifiers_in(file.specifiers_of(node, first.start_byte if first else declaration.offset))

    # Types

    @or_unknown(tuple[Type, ...])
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

    @or_unknown(tuple[Type, ...])
    def owners_of(self, access: Node) -> Types:
        """The class whose member a `.` or a `->` names."""
        return self._owners(access, Place(self.file, access.start_byte))

    def type_of(self, expression: Node | Span | None) -> Type | None:
        """None if it is unknown, or not the same in every branch."""
        return only(self.types_of(expression))

    @or_unknown(tuple[Type, ...])
    def types_written(self, written: Node | None) -> Types:
        """What a type's node stands for: a name, a specifier, or the type of a cast."""
        return self._type_written(written, Place(self.file, written.start_byte)) if written else ()

    @or_unknown(tuple[Type, ...])
    def types_declared(self, declaration: Declaration) -> Types:
        """The type of a variable or a function, or what an alias or a class stands for."""
        symbol = Symbol(declaration)
        return self._of_symbol(symbol) or (
            self._types_declared([symbol], None) if declaration.kind in ("alias", "class", "enum") else ()
        )

    @or_unknown(list[tuple[Declaration, Types]])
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

    @or_unknown(list[Declaration])
    def members_of(self, record: Type, name: bytes) -> list[Declaration]:
        return [each.declaration for each in self._members(record, name)]

    @or_unknown(lambda: cast(Type | None, None))
    def class_at(self, offset: int) -> Type | None:
        """The class whose definition or method holds `offset`."""
        return next(self._classes_around(Place(self.file, offset)), None)

    @or_unknown(lambda: cast(int | None, None))
    def value_of(self, expression: Node | Span | None) -> int | None:
        """The value of an integer constant."""
        if isinstance(expression, Span):  # It may stand in a directive.
            node = self.syntax.node(*expression) or parse_expression(self.source.code[slice(*expression)])
            return self._value(node, Place(self.file, expression.start))
        return self._value(expression, Place(self.file, expression.start_byte)) if expression else None
