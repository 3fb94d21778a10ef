"""The variables that a file declares in the GPU's memory."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hipify.cpp.declarations import Declaration
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, declared_name
from hipify.rewrite.unit import Unit


class Variable(NamedTuple):
    qualifier: int
    """Where `__shared__` or the like stands, or a macro for it."""
    statement: Node
    declarator: Node
    declaration: Declaration


def shared_variables(unit: Unit) -> Iterator[Variable]:
    if unit.is_compiled_by_nvcc or b"__shared__" in unit.source.words:
        yield from qualified_by(
            unit.model, filter(unit.is_open, unit.preprocessor.uses_standing_for(b"__shared__"))
        )


def qualified_by(model: Model, qualifiers: Iterable[int]) -> Iterator[Variable]:
    for offset in qualifiers:
        statement = model.syntax.qualified_by(offset)
        for declarator in statement.children_by_field_name("declarator"):
            name = declared_name(declarator)
            if name and (declaration := model.file.declaration_at(name.start_byte)):
                yield Variable(offset, statement, declarator, declaration)
