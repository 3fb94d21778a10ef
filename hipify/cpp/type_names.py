"""The type that a name or a declarator stands for, through aliases, macros and templates."""

from __future__ import annotations

from abc import abstractmethod
from functools import cached_property
from typing import NamedTuple

from hipify.cpp.declarations import Declaration
from hipify.cpp.nodes import (
    CLASSES,
    Node,
    bare_name,
    child,
    field,
    inner_declarator,
    name_parts,
    text_of,
    walk,
)
from hipify.cpp.parser_text import QUALIFIERS
from hipify.cpp.scopes import Place, Scopes, Symbol
from hipify.cpp.syntax import parse_type
from hipify.cpp.templates import bind, match, parameters_of
from hipify.cpp.types import (
    FUNCTION,
    POINTER,
    Argument,
    Layer,
    Type,
    Types,
    fundamental,
    merged,
    sizes,
    standard_aliases,
    vectors,
)

_TYPES = frozenset({"class", "enum", "alias", "type-parameter", "namespace", "namespace-alias", "using"})
_STANDARD_NAMESPACES = (b"", b"std", b"cuda::std")
_KEYWORDS = frozenset(b"void bool char int float double".split())
_KEEP_THE_NAME = frozenset(b"decay_t remove_reference_t remove_cv_t remove_const_t remove_cvref_t".split())
_GLOBAL = Type(b"")
_DEPENDENT = Type(b"", is_dependent=True)
# Aliases can refer to each other for ever, and templates can branch at each step.
_DEEPEST, _MOST_STEPS = 40, 2000


class TooDeepError(Exception):
    """The answer is unknown."""


class Name(NamedTuple):
    """What lookup made of a name."""

    word: bytes
    symbols: list[Symbol]
    scopes: Types | None
    """What its qualifier stands for. None if it has none."""


class _Steps:
    """Entered for each step of an answer, to end one that goes too deep or takes too many."""

    depth = count = 0

    def __enter__(self) -> None:
        self.count = self.count + 1 if self.depth else 0
        if self.depth > _DEEPEST or self.count > _MOST_STEPS:
            raise TooDeepError
        self.depth += 1

    def __exit__(self, *_: object) -> None:
        self.depth -= 1


class TypeNames(Scopes):
    @cached_property
    def _steps(self) -> _Steps:
        return _Steps()

    @abstractmethod
    def _types(self, node: Node | None, place: Place) -> Types:
        """The type of an expression."""

    @abstractmethod
    def _value(self, node: Node | None, place: Place) -> int | None:
        """The value of an integer constant."""

    # Names

    def _resolve(self, parts: list[Node], place: Place) -> Name:
        word = text_of(bare_name(parts[-1]))
        scopes = (
            self._scopes_named(parts[:-1], place)
            if parts[1:]
            else (_GLOBAL,)
            if _is_global(parts[0])
            else None
        )
        if scopes is None:
            return Name(word, self._lookup(word, place), None)
        return Name(word, [each for scope in scopes for each in self._lookup_in(scope, word, place)], scopes)

    def _scopes_named(self, parts: list[Node], place: Place) -> Types:
        with self._steps:
            if parts[-1].type == "decltype":
                return self._type_written(parts[-1], place)
            if not parts[1:] and (expanded := self._behind_macro(parts[0], place)) is not None:
                return expanded
            name = self._resolve(parts, place)
            written = field(parts[-1], "arguments")
            arguments = (
                tuple(self._argument(each, place) for each in written.named_children) if written else None
            )
            if name.word in vectors() and name.symbols and all(map(_is_stand_in, name.symbols)):
                return (Type(name.word),)
            if symbols := [each for each in name.symbols if each.declaration.kind in _TYPES]:
                return self._types_declared(symbols, arguments)
            if name.symbols and parts[-1].type != "namespace_identifier":
                return ()
            scopes = (_GLOBAL,) if name.scopes is None else name.scopes
            return merged(_foreign(scope, name.word, arguments or ()) for scope in scopes)

    def _behind_macro(self, node: Node, place: Place) -> Types | None:
        """None if no macro stands there. A macro's parameter could be anything."""
        word, preprocessor = text_of(bare_name(field(node, "name") or node)), place.file.preprocessor
        around = preprocessor.macro_at(place.offset)
        if around and (word in (around.parameters or ()) or b"__" in word.strip(b"_")):
            return ()
        if not preprocessor.is_macro(word):
            return None
        if (word in sizes() or word in standard_aliases()) and not preprocessor.is_defined(
            word, place.offset
        ):
            return None  # A stand-in for builds without CUDA.
        takes_arguments = any(each.parameters for each in preprocessor.definitions(word, place.offset))
        use = place.file.syntax.call(node.start_byte) if takes_arguments else None
        text = place.file.source.code[slice(*use.span)] if use else text_of(node)
        texts = [b" ".join(each) for each in preprocessor.expansions(text, place.offset, QUALIFIERS)]
        if any(text.split()[:1] == [word] for text in texts):
            return None
        return merged(self._type_written(parse_type(text), place) for text in texts)

    def _types_declared(self, symbols: list[Symbol], arguments: tuple[Argument, ...] | None) -> Types:
        first = symbols[0].declaration
        if first.kind == "namespace":
            return (Type(b"::".join((*first.scope, first.name))),)
        if classes := [each for each in symbols if each.declaration.kind in ("class", "enum")]:
            return self._instances(classes, arguments)
        return merged(self._aliased(each, arguments) for each in symbols)

    def _aliased(self, symbol: Symbol, arguments: tuple[Argument, ...] | None) -> Types:
        declaration = symbol.declaration
        if declaration.kind == "type-parameter":
            bound = dict(symbol.bindings).get(declaration, (Type(declaration.name, is_dependent=True),))
            return bound if isinstance(bound, tuple) else ()
        node, place = self._site(symbol)
        if declaration.kind in ("using", "namespace-alias"):
            found = self._scopes_named(
                name_parts(node.named_children[-1]), place._replace(offset=declaration.offset)
            )
            return tuple(each._replace(arguments=arguments) for each in found) if arguments else found
        if node.type == "alias_declaration":
            place = self._bound(node, place, arguments or ())
            return self._type_written(field(node, "type"), place)
        return self._type_declared(symbol)

    def _site(self, symbol: Symbol) -> tuple[Node, Place]:
        file = self.file_of(symbol.declaration)
        return file.node_of(symbol.declaration), Place(file, symbol.declaration.offset, symbol.bindings)

    # Templates

    def _argument(self, node: Node | None, place: Place) -> Argument:
        value = self._value(node, place)
        if value is not None:
            return value
        return self._type_written(node, place) or self._open_value(node, place)

    def _open_value(self, node: Node | None, place: Place) -> Types:
        """An argument such as `N + 1` is dependent too."""
        names = (each for each in walk(node) if each.type.endswith("identifier")) if node else ()
        found = (symbol.declaration for each in names for symbol in self._lookup(text_of(each), place))
        return (_DEPENDENT,) if any(each.kind == "value-parameter" for each in found) else ()

    def _bound(self, node: Node, place: Place, arguments: tuple[Argument, ...]) -> Place:
        """The place inside a template, with its parameters given these arguments or their defaults."""
        for index, (parameter, default) in enumerate(parameters_of(node, place.file)):
            argument = (
                arguments[index] if index < len(arguments) else default and self._argument(default, place)
            )
            place = (
                place
                if argument is None
                else place._replace(bindings=bind(place.bindings, parameter, argument))
            )
        return place

    def _instances(self, classes: list[Symbol], arguments: tuple[Argument, ...] | None) -> Types:
        """The class that these arguments select: a specialization that fits, or else the primary template."""
        given = arguments or ()
        is_dependent = any(each.is_dependent for types in given if isinstance(types, tuple) for each in types)
        primary, fitting = [], []
        for symbol in classes:
            node, place = self._site(symbol)
            pattern = field(name_parts(field(node, "name") or node)[-1], "arguments")
            if pattern is None:
                primary.append(self._class_at(node, self._bound(node, place, given) if arguments else place))
                continue
            wanted = [self._argument(each, place) for each in pattern.named_children]
            fits, bindings = match(wanted, given, [each for each, _ in parameters_of(node, place.file)])
            if fits is None and arguments:
                return (Type(symbol.declaration.name, (), given, is_dependent=True),) if is_dependent else ()
            if fits:
                fitting.append(
                    (len(bindings), self._class_at(node, place._replace(bindings=place.bindings + bindings)))
                )
        fewest = min((count for count, _ in fitting), default=0)
        chosen = [each for count, each in fitting if count == fewest] or primary
        return tuple(each._replace(arguments=given, is_dependent=is_dependent) for each in chosen)

    # Declarators

    def _type_written(self, node: Node | None, place: Place) -> Types:
        """The type that a specifier, or a type with an abstract declarator, spells."""
        if node is None or node.type in ("placeholder_type_specifier", "ERROR"):
            return ()
        if node.type == "type_descriptor":
            return self._with_declarator(self._specified(node, place), field(node, "declarator"), place)
        if (
            node.type == "primitive_type"
            and (word := text_of(node)) in _KEYWORDS
            and not place.file.preprocessor.is_macro(word)
        ):
            return (Type(word),)
        if node.type == "sized_type_specifier":
            return (Type(fundamental(text_of(node).split())),)
        if node.type == "decltype":
            return self._types(node.named_children[0] if node.named_child_count else None, place)
        if node.type in CLASSES or node.type == "enum_specifier":
            if field(node, "body"):
                return (self._class_at(node, place),)
            return self._type_written(field(node, "name"), place)
        if node.type == "macro_type_specifier":
            return self._behind_macro(node, place) or ()
        is_name = node.type.endswith(("identifier", "_type")) or node.type == "template_function"
        return self._scopes_named(name_parts(node), place) if is_name else ()

    def _specified(self, holder: Node, place: Place) -> Types:
        return qualified(self._type_written(field(holder, "type"), place), holder)

    def _with_declarator(self, types: Types, declarator: Node | None, place: Place) -> Types:
        layers: tuple[Layer, ...] = ()
        while declarator and types:
            if declarator.type.endswith("array_declarator"):
                layers = (Layer("array", self._value(field(declarator, "size"), place)), *layers)
            elif declarator.type.endswith(("pointer_declarator", "function_declarator")):
                layers = (POINTER if "pointer" in declarator.type else FUNCTION, *layers)
            declarator = inner_declarator(declarator)
        return tuple(each._replace(layers=layers + each.layers) for each in types)

    def _type_declared(self, symbol: Symbol) -> Types:
        """Of a variable, a function or a typedef."""
        node, place = self._site(symbol)
        declarator = declarator_of(node, symbol.declaration)
        types = self._with_declarator(self._specified(node, place), declarator, place)
        if symbol.declaration.kind == "variable":  # `T x(a);` reads as a function.
            types = tuple((each.target or each) if each.layers[:1] == (FUNCTION,) else each for each in types)
        return types


def declarator_of(node: Node, declaration: Declaration) -> Node | None:
    declarators = node.children_by_field_name("declarator")
    return next((each for each in declarators if each.start_byte <= declaration.offset < each.end_byte), None)


def qualified(types: Types, holder: Node) -> Types:
    """With the `const` and `volatile` among a declaration's specifiers."""
    words = {text_of(each) for each in holder.children if each.type == "type_qualifier"}
    is_const, is_volatile = not words.isdisjoint((b"const", b"constexpr")), b"volatile" in words
    return tuple(
        each
        if POINTER in each.layers
        else each._replace(is_const=each.is_const or is_const, is_volatile=each.is_volatile or is_volatile)
        for each in types
    )


def _is_stand_in(symbol: Symbol) -> bool:
    """A struct under one of CUDA's names, for builds without CUDA."""
    return symbol.declaration.is_conditional and not symbol.declaration.scope


def _is_global(first: Node) -> bool:
    parent = first.parent
    return bool(parent and parent.child_count == 2 and child(parent, "::") and parent.children[1] == first)


def _foreign(scope: Type, word: bytes, arguments: tuple[Argument, ...]) -> Types:
    """A type that the project does not declare."""
    if scope.is_dependent:
        return (_DEPENDENT,)
    if scope.declaration or scope.arguments:
        return ()
    if scope.name in _STANDARD_NAMESPACES and word in standard_aliases():
        return (Type(standard_aliases()[word]),)
    is_dependent = any(each.is_dependent for types in arguments if isinstance(types, tuple) for each in types)
    if arguments and word.endswith(b"_t") and scope.name in _STANDARD_NAMESPACES[1:]:  # A trait's result.
        if word in _KEEP_THE_NAME and isinstance(arguments[0], tuple):
            return arguments[0]
        return (_DEPENDENT,) if is_dependent else ()
    return (
        Type(scope.name + b"::" + word if scope.name else word, (), arguments, is_dependent=is_dependent),
    )
