"""Where a few types can occur, so that a rule need not ask for the type of every expression."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from hipify.cpp.model import Model
from hipify.cpp.nodes import (
    CLASSES,
    PARAMETERS,
    Node,
    bare_name,
    declared_name,
    field,
    name_parts,
    text_of,
    walk,
)
from hipify.cpp.source import SOURCE_SUFFIXES
from hipify.facts import Fact
from hipify.rewrite.unit import Unit

_ALIASES = ("type_definition", "alias_declaration")
_DECLARATIONS = frozenset({"declaration", "field_declaration", "function_definition", *_ALIASES})
_HOLDERS = _DECLARATIONS | PARAMETERS | {"for_range_loop", "field_initializer"}


class LeadsTo(Fact, frozen=True):
    """The name is one of a family of types, or its declaration has one."""

    family: str
    name: str


class HeaderAliases(Fact, frozen=True):
    """A header has another name for one of a family of types, so any declaration may have one."""

    family: str


def names_leading_to(model: Model, family: str, types: Iterable[bytes]) -> Iterator[Fact]:
    """For a survey. Aliases and macros are followed within the file."""
    source = model.source
    pending = [*source.words.intersection(types)]
    found = set(pending)
    for word in pending:
        for offset in source.find(word):
            for name, is_alias in _declared_with(model, offset):
                if is_alias and name not in found:
                    pending.append(name)
                    if source.suffix not in SOURCE_SUFFIXES:
                        yield HeaderAliases(family)
                found.add(name)
    yield from (LeadsTo(family, name.decode("latin-1")) for name in found)


def _declared_with(model: Model, offset: int) -> Iterator[tuple[bytes, bool]]:
    """Each name, and whether it stands for the type at `offset` or for something built on it."""
    if macro := model.preprocessor.macro_at(offset):
        yield macro.name, macro.parameters is None
    nodes = [] if offset in model.source.function_bodies else model.syntax.enclosing(offset)
    is_direct = True
    for node in nodes if all(each.type != "compound_statement" for each in nodes) else ():
        if node.type in _DECLARATIONS or node.type in CLASSES:
            yield from ((name, is_direct and node.type in _ALIASES) for name in _names_declared(node))
        is_direct = is_direct and node.type not in _HOLDERS


def _names_declared(node: Node) -> list[bytes]:
    names = [field(node, "name"), *map(declared_name, node.children_by_field_name("declarator"))]
    return [text_of(bare_name(name_parts(name)[-1])) for name in names if name]


def nodes_near(unit: Unit, family: str, more: Iterable[bytes] = ()) -> list[Node]:
    """All nodes of the statements that have one of those names, one of `more`, or a name made from them."""
    if HeaderAliases(family) in unit.facts:
        return unit.syntax.all_nodes()
    facts = (each for each in unit.facts if isinstance(each, LeadsTo) and each.family == family)
    names = {*(each.name.encode("latin-1") for each in facts), *more}
    pending = [offset for _, offset in unit.source.find_all(names)]
    seen, found = set(pending), dict[Node, None]()
    for offset in filter(unit.source.is_code, pending):
        holder = next(filter(_is_holder, unit.syntax.enclosing(offset)), None)
        for node in walk(holder) if holder and holder not in found and not _names(holder, offset) else ():
            found[node] = None
            for name in _names_declared(node) if node.type in _HOLDERS else ():
                start, end = unit.syntax.part_at(offset)
                uses = [at for at in unit.source.find(name) if start <= at < end and at not in seen]
                seen.update(uses)
                pending += uses
    return list(found)


def _names(holder: Node, offset: int) -> bool:
    """The name of a function, and its class, say nothing of its body."""
    name = declared_name(field(holder, "declarator")) if holder.type == "function_definition" else None
    return name is not None and name.start_byte <= offset < name.end_byte


def _is_holder(node: Node) -> bool:
    return node.type in _HOLDERS or node.type.endswith("_statement")
