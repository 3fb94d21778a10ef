"""Name lookup: local names, members and bases, namespaces and using-directives, across the project."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from hipify.cpp.declarations import Declaration, Leads, Scope, is_anonymous_member, placement
from hipify.cpp.file import File, Project
from hipify.cpp.memo import remembered
from hipify.cpp.nodes import CLASSES, Node, child, declared_name, field, name_parts, span_of
from hipify.cpp.outline import USING_NAMESPACE
from hipify.cpp.source import Source
from hipify.cpp.types import Bindings, Type, Types
from hipify.include_graph import Key

_MOST_BASES = 64


class Place(NamedTuple):
    """Where a name is looked up from."""

    file: File
    offset: int
    bindings: Bindings = ()


class Symbol(NamedTuple):
    """A declaration, with the arguments of the templates through which it was reached."""

    declaration: Declaration
    bindings: Bindings = ()


class Scopes(ABC):
    def __init__(self, source: Source, project: Project) -> None:
        self._project = project
        self.file = project.file_of(source)
        graph = project.graph
        self._below = graph.below(source.path) & ~graph.bit(source.path)
        self._above = graph.around(source.path) & ~graph.below(source.path)
        self._opened: dict[Declaration, list[Scope]] = {}

    @abstractmethod
    def _scopes_named(self, parts: list[Node], place: Place) -> Types:
        """The classes or namespaces that a qualified name stands for."""

    def file_of(self, declaration: Declaration) -> File:
        return self.file if declaration.path == self.file.path else self._project.file(declaration.path)

    def includers(self) -> Iterator[File]:
        """The files of its translation units that it does not include itself."""
        return map(self._project.file, self._project.graph.paths(self._above))

    @remembered
    def declarations(self, name: bytes) -> list[Declaration]:
        """Every declaration of a name in this file, and those that are not local in the files around it."""
        others = self._project.declarations(name, self._other_holders(name))
        return [*self.file.declarations(name), *(each for group in others.values() for each in group)]

    def declared_with(self, word: bytes) -> Iterator[Leads]:
        """`File.declared_with` for this file, and for those around it."""
        graph = self._project.graph
        if word in self.file.source.words:
            yield Leads.of(self.file.declared_with(word))
        # With the file itself, the headers behind one umbrella all ask the same.
        if files := (graph.holding(word) | graph.holding(Key.MENTION + word)) & graph.around(self.file.path):
            yield self._project.declared_with(word, files)

    @remembered
    def may_be_qualified(self, name: bytes) -> bool:
        """Some declaration of a function of this name may have an execution space's qualifier."""
        others = self._project.graph.paths(self._other_holders(name))
        return name in self.file.space_marks.names or any(
            name in self._project.marked_names(path) for path in others
        )

    def may_be_redeclared(self, name: bytes) -> bool:
        return bool(self._other_holders(name) or self.file.outline.outer_offsets(name)[1:])

    def _other_holders(self, name: bytes) -> int:
        return self._project.graph.holding(name) & (self._below | self._above)

    def possible_aliases(self) -> set[bytes]:
        """The words of this file that may be other names for types, object-like macros among them."""
        graph, words, preprocessor = self._project.graph, self.file.source.words, self.file.preprocessor
        around = self._below | self._above
        theirs = {word for word in words & graph.aliases if graph.holding(Key.ALIAS + word) & around}
        macros = (word for word in preprocessor.macros_in_use if preprocessor.may_stand_alone(word))
        return {*self.file.outline.aliases, *theirs, *macros}

    def _may_be_declared(self, name: bytes) -> bool:
        return bool(self._other_holders(name) or self.file.outer_declarations(name))

    @remembered
    def _in_scope(self, scope: Scope, name: bytes) -> list[Declaration]:
        """What includers declare counts only where the file and its own headers declare nothing."""
        holding = self._project.graph.holding(name)
        found = [each for each in self.file.outer_declarations(name) if each.scope == scope]
        for files in (self._below, self._above):
            found += self._project.declarations(name, holding & files).get(scope, ())
            if found := [each for each in found if each.kind != "macro"]:
                break
        return found

    @remembered
    def _lookup(self, name: bytes, place: Place) -> list[Symbol]:
        """An unqualified name. Nothing is found for those of the language, of CUDA and of other libraries."""
        if local := self._local(name, place):
            return [Symbol(each, place.bindings) for each in local]
        if not self._may_be_declared(name) and not place.file.declarations_near(name, place.offset):
            return []
        searched = set()  # A class's scope also holds the constructors that are defined outside it.
        for record in self._classes_around(place):
            if members := _others(self._members(record, name), place):
                return members
            searched.add(path_of(record))
        for scopes in self._namespaces_around(place) if self._may_be_declared(name) else ():
            others = (scope for scope in scopes if scope[-1:] != (name,) or scope not in searched)
            found = (each for scope in others for each in self._in_scope(scope, name) if not each.owner)
            if symbols := _others(map(Symbol, self._compiled(list(found), place)), place):
                return symbols
        return []

    def _lookup_in(self, scope: Type, name: bytes, place: Place) -> list[Symbol]:
        """A name that a class or a namespace qualifies."""
        if scope.declaration and scope.declaration.kind == "class":
            return self._members(scope, name)
        if scope.declaration:
            inside = self.file_of(scope.declaration).declarations_in(name, scope.declaration.extent)
            return list(map(Symbol, inside))
        path = path_of(scope)
        found = self._in_scope(path, name)
        if not found and self._may_be_declared(name):
            found = [each for opened in self._with_opened([path]) for each in self._in_scope(opened, name)]
        return _others(map(Symbol, self._compiled([each for each in found if not each.owner], place)), place)

    def _local(self, name: bytes, place: Place) -> list[Declaration]:
        declared = place.file.declarations_near(name, place.offset)
        found: list[Declaration] = []
        for index in reversed(range(bisect_right(declared, place.offset - 1, key=lambda each: each.offset))):
            each = declared[index]
            if each.local and place.offset < each.local.end and self._compiled([each], place):
                found.append(each)
                if not each.is_conditional:
                    break
        ends = [each.local.end for each in found if each.local]
        return self._compiled([each for each, end in zip(found, ends, strict=True) if end == ends[0]], place)

    def _compiled(self, found: list[Declaration], place: Place) -> list[Declaration]:
        """Less those in another arm of the place's own `#if`, and less skipped ones if others remain."""
        conditionals = place.file.source.conditionals
        found = [
            each
            for each in found
            if not (each.is_conditional and each.path == place.file.path)
            or not conditionals.exclude_each_other(each.offset, place.offset)
        ]
        return [each for each in found if not each.is_skipped] or found

    # Classes

    def _members(self, record: Type, name: bytes) -> list[Symbol]:
        """Those of the class, or else of its nearest base that has any."""
        pending = [record]
        for current in pending:
            if current.declaration is None or len(pending) > _MOST_BASES:
                continue
            file, extent = self.file_of(current.declaration), current.declaration.extent
            found = [each for each in file.declarations_in(name, extent) if each.owner == extent]
            # A constructor has the name of its class, which still means the class.
            if found and name != current.declaration.name:
                return [
                    Symbol(each, current.bindings) for each in [m for m in found if not m.is_skipped] or found
                ]
            pending += self.bases(current)
        return []

    @remembered
    def bases(self, record: Type) -> list[Type]:
        if record.declaration is None:
            return []
        file = self.file_of(record.declaration)
        clause = child(file.node_of(record.declaration), "base_class_clause")
        names = [each for each in clause.named_children if each.type != "access_specifier"] if clause else []
        place = Place(file, clause.start_byte if clause else 0, record.bindings)
        return [base for name in names for base in self._scopes_named(name_parts(name), place)]

    def _classes_around(self, place: Place) -> Iterator[Type]:
        nodes = place.file.syntax.enclosing(place.offset)
        for inner, node in pairwise(nodes):
            if (
                node.type in CLASSES
                and inner.type == "field_declaration_list"
                and not is_anonymous_member(node)
            ):
                yield self._class_at(node, place)
            elif node.type == "function_definition":
                name = declared_name(field(node, "declarator"))
                if name and name.type == "qualified_identifier" and name.end_byte <= place.offset:
                    owners = self._scopes_named(name_parts(name)[:-1], place._replace(offset=name.start_byte))
                    yield from (owner for owner in owners if owner.declaration)

    def _class_at(self, node: Node, place: Place) -> Type:
        """The class or enumeration that a node defines."""
        name = field(node, "name")
        found = name and place.file.declaration_at(name_parts(name)[-1].start_byte)
        found = found or Declaration(b"", "class", place.file.path, node.start_byte, span_of(node))
        return Type(b"::".join((*found.scope, found.name)), declaration=found, bindings=place.bindings)

    # Namespaces

    def _namespaces_around(self, place: Place) -> Iterator[list[Scope]]:
        """The namespaces in the order of their search: those around the place, then those that are opened."""
        scope = placement(place.file.syntax.enclosing(place.offset))[0]
        enclosing = [scope[:size] for size in range(len(scope), -1, -1)]
        yield from ([each] for each in enclosing)
        local = [
            each
            for each in place.file.declarations_near(USING_NAMESPACE, place.offset)
            if each.local and each.offset < place.offset < each.local.end
        ]
        yield self._with_opened([*enclosing, *(scope for each in local for scope in self._opened_by(each))])

    def _with_opened(self, scopes: list[Scope]) -> list[Scope]:
        """The namespaces, and all that their using-directives lead to."""
        found = list(dict.fromkeys(scopes))
        for scope in found:
            directives = self._in_scope(scope, USING_NAMESPACE)
            opened = dict.fromkeys(each for directive in directives for each in self._opened_by(directive))
            found += [each for each in opened if each not in found]
        return found

    def _opened_by(self, directive: Declaration) -> list[Scope]:
        if directive not in self._opened:
            self._opened[directive] = []  # Looking up its own name leads back here.
            file = self.file_of(directive)
            parts = name_parts(file.node_of(directive).named_children[-1])
            self._opened[directive] = list(
                map(path_of, self._scopes_named(parts, Place(file, directive.offset)))
            )
        return self._opened[directive]


def path_of(scope: Type) -> Scope:
    return tuple(scope.name.split(b"::")) if scope.name else ()


def _others(symbols: Iterable[Symbol], place: Place) -> list[Symbol]:
    """A name in a declaration does not mean what is being declared, as in `typedef struct S S`."""
    own = place.file.path, place.offset
    return [each for each in symbols if (each.declaration.path, each.declaration.offset) != own]
