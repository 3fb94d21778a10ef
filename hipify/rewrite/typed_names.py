"""Where a few types can occur, so that a rule need not ask for the type of every expression."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from hipify.cpp.model import Model
from hipify.cpp.nodes import CLASSES, Node, bare_name, declared_name, field, name_parts, text_of
from hipify.facts import Fact
from hipify.rewrite.unit import Unit

_ALIASES = ("type_definition", "alias_declaration")
_DECLARATIONS = ("declaration", "field_declaration", "function_definition", *_ALIASES)


class LeadsTo(Fact, frozen=True):
    """The name is one of a family of types, or its declaration has one."""

    family: str
    name: str


def names_leading_to(model: Model, family: str, types: Iterable[bytes]) -> Iterator[Fact]:
    """For a survey. Aliases and macros are followed within the file."""
    pending = [*model.source.words.intersection(types)]
    found = set(pending)
    for word in pending:
        for offset in model.source.find(word):
            for name, is_alias in _declared_with(model, offset):
                pending += [name] if is_alias and name not in found else []
                found.add(name)
    return (LeadsTo(family, name.decode("latin-1")) for name in found)


def _declared_with(model: Model, offset: int) -> Iterator[tuple[bytes, bool]]:
    if macro := model.preprocessor.macro_at(offset):
        yield macro.name, True
    nodes = model.syntax.enclosing(offset)
    for node in nodes if all(each.type != "compound_statement" for each in nodes) else ():
        if node.type in _DECLARATIONS or node.type in CLASSES:
            names = [field(node, "name"), *map(declared_name, node.children_by_field_name("declarator"))]
            yield from ((text_of(bare_name(name_parts(n)[-1])), node.type in _ALIASES) for n in names if n)


def declarations_near(unit: Unit, family: str) -> list[Node]:
    """This file's functions and other declarations, outside macros, that have one of those names."""
    names = {
        each.name.encode("latin-1")
        for each in unit.facts
        if isinstance(each, LeadsTo) and each.family == family
    }
    found: list[Node] = []
    for offset in sorted(offset for _, offset in unit.source.find_all(names)):
        if (not found or found[-1].end_byte <= offset) and not unit.source.directive_at(offset):
            around = [each for each in unit.syntax.enclosing(offset) if each.type in _DECLARATIONS]
            found += around[-1:]
    return found
