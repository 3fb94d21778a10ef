"""nvcc lets a dependent name be called with template arguments and no `template` in front. clang does not.

Before: template <class T> int first(T row) { return row.get<0>(); }
After: row.template get<0>()
"""

from __future__ import annotations

from hipify.cpp.macros import tokens
from hipify.cpp.nodes import field, name_parts
from hipify.rewrite import Unit, forward

_ACCESSES = (b"::", b".", b"->")
_OF_COMPARISONS = frozenset({b"&&", b"||", b"?", b".", b"[", b"=="})


@forward(b"template")
def supply_template_keyword(unit: Unit) -> None:
    """The keyword is allowed where it is not needed, and nvcc takes it too, so nothing undoes this."""
    source = unit.source
    for opening in source.find_text(b"<") if unit.is_compiled_by_nvcc else ():
        name = source.token_before(opening)
        offset = source.previous_end(opening) - len(name)
        if (
            source.token_before(offset) not in _ACCESSES
            or name == b"operator"
            or not name[-1:].strip(b"<>)]")
        ):
            continue
        arguments = source.word_at(offset) and unit.syntax.template_arguments(offset + len(name))
        if not arguments or source.token_after(arguments.end + 1) != b"(" or not unit.is_open(offset):
            continue
        is_comparison = not _OF_COMPARISONS.isdisjoint(tokens(unit.code[slice(*arguments)]))
        if not is_comparison and _has_dependent_owner(unit, offset):
            unit.insert(offset, b"template ")


def _has_dependent_owner(unit: Unit, offset: int) -> bool:
    model = unit.model
    _, access, *outer = [
        *unit.syntax.enclosing(unit.source.previous_end(offset) - 1),
        unit.syntax.root(offset),
    ]
    if any(each.type == "function_declarator" for each in outer[:3]):
        return False
    if access.type != "field_expression":
        return any(each.is_dependent for each in model.types_written(name_parts(access)[0]))
    owner = field(access, "argument")
    found = model.lookup(offset)
    if any(each.kind == "variable" for each in found):
        return False
    if owner and owner.type == "this":  # What the class lacks comes from a base.
        record = model.class_at(offset)
        is_inherited = not (
            record and record.declaration and found and found[0].owner == record.declaration.extent
        )
        return is_inherited and any(each.is_dependent for each in (model.bases(record) if record else ()))
    return any(each.is_dependent for each in model.types_of(owner))
