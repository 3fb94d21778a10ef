"""Where a few types can occur, so that a rule need not ask for the type of every expression."""

from __future__ import annotations

from collections.abc import Iterable

from hipify.cpp.declarations import DECLARING, names_declared
from hipify.cpp.leads import names_leading_to
from hipify.cpp.nodes import Node, declared_name, field, walk
from hipify.rewrite.unit import Unit


def nodes_near(unit: Unit, types: Iterable[bytes], more: Iterable[bytes] = ()) -> list[Node]:
    """All nodes of the statements that have a name which leads to one of the types, one of `more`, or a
    local name that is made from those."""
    pending = [offset for _, offset in unit.source.find_all({*names_leading_to(unit.model, types), *more})]
    seen, found = set(pending), dict[Node, None]()
    for offset in filter(unit.source.is_code, pending):
        holder = next(filter(_is_holder, unit.syntax.enclosing(offset)), None)
        for node in walk(holder) if holder and holder not in found and not _names(holder, offset) else ():
            found[node] = None
            for name in names_declared(node) if node.type in DECLARING else ():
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
    return node.type in DECLARING or node.type.endswith("_statement")
