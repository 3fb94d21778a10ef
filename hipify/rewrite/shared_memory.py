"""The variables that a file declares in shared memory."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from hipify.cpp.declarations import Declaration
from hipify.cpp.nodes import Node, declared_name
from hipify.rewrite.unit import Unit


class SharedVariable(NamedTuple):
    qualifier: int
    """Where `__shared__` stands, or a macro for it."""
    statement: Node
    declarator: Node
    declaration: Declaration


def shared_variables(unit: Unit) -> Iterator[SharedVariable]:
    if not unit.is_compiled_by_nvcc and b"__shared__" not in unit.source.words:
        return
    for offset in filter(unit.is_open, unit.preprocessor.uses_standing_for(b"__shared__")):
        statement = unit.syntax.qualified_by(offset)
        for declarator in statement.children_by_field_name("declarator"):
            name = declared_name(declarator)
            if name and (declaration := unit.model.file.declaration_at(name.start_byte)):
                yield SharedVariable(offset, statement, declarator, declaration)
