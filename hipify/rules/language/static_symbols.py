"""With -fgpu-rdc, clang renames a static device variable once host code uses it. Kernels above that keep
the old name, and do not link.

Before:
    static __constant__ int limit;
    void set(int* value) { cudaMemcpyToSymbol(limit, value, 4); }
After: int limit; HIPIFY_USED_BY_HOST(limit)
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.model import Model
from hipify.cpp.nodes import ancestors, field
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, reverse, survey
from hipify.rewrite.small_edits import delete, support_calls
from hipify.rewrite.variables import Variable, qualified_by

_MACRO = b"HIPIFY_USED_BY_HOST"
_CALLS = b"""cudaMemcpyToSymbol cudaMemcpyToSymbolAsync cudaMemcpyFromSymbol cudaMemcpyFromSymbolAsync
    cudaGetSymbolAddress cudaGetSymbolSize
    cudaGraphAddMemcpyNodeToSymbol cudaGraphAddMemcpyNodeFromSymbol""".split()


class UsesSymbols(Fact, frozen=True):
    pass


@survey(*_CALLS)
def find_uses(model: Model) -> Iterator[Fact]:
    yield UsesSymbols()


@forward(b"static", b"const", b"namespace")
def use_at_once(unit: Unit) -> None:
    if UsesSymbols() not in unit.facts or _MACRO in unit.source.words:
        return
    qualifiers = (
        at for word in (b"__constant__", b"__device__") for at in unit.preprocessor.uses_standing_for(word)
    )
    outer = (at for at in qualifiers if unit.is_open(at) and not unit.model.file.outline.reaches_a_body(at))
    for variable in {each.declaration: each for each in qualified_by(unit.model, outer)}.values():
        if _is_internal(unit.model, variable) and _may_be_copied(unit, variable):
            unit.insert(variable.statement.end_byte, b" %s(%s)" % (_MACRO, variable.declaration.name))
            unit.require("static_symbols.h")


def _is_internal(model: Model, variable: Variable) -> bool:
    """It stands at namespace scope, and other translation units cannot see it."""
    declared, around = variable.declaration, list(ancestors(variable.statement))
    is_template = any(each.type == "template_declaration" for each in around)
    if declared.kind != "variable" or declared.local or declared.owner or is_template:
        return False
    specifiers = model.specifiers_of(declared)
    is_unnamed = any(each.type == "namespace_definition" and not field(each, "name") for each in around)
    return specifiers.isdisjoint((b"extern", b"__managed__", b"__shared__")) and (
        is_unnamed or not specifiers.isdisjoint((b"static", b"const"))
    )


def _may_be_copied(unit: Unit, variable: Variable) -> bool:
    """A header's may be copied to by its includers, unless it has a value of its own."""
    if unit.context.role != "source" and not field(variable.declarator, "value"):
        return True
    uses = (at for at in unit.source.find(variable.declaration.name) if at > variable.statement.end_byte)
    return any(unit.model.function_at(at) and unit.model.runs_on_host(at) for at in uses)


@reverse(_MACRO)
def drop_uses(unit: Unit) -> None:
    for call in support_calls(unit, _MACRO):
        if unit.source.is_code(call.name.start):
            delete(unit, unit.source.previous_end(call.name.start), call.span.end)
