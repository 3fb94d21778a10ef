"""Spellings that nvcc takes and clang does not.

Before: void run() { paint<<<1, {8, 4}>>>(); }
After: <<<1, dim3{8, 4}>>>

Before: struct Square { float operator() __device__(float x) const; };
After: float __device__ operator() (float x)

Before: struct S { static const int n = 1; void f() { g<this->n>(); } };
After: g<S::n>()
"""

from __future__ import annotations

from itertools import pairwise

from hipify.cpp.nodes import declared_name, field
from hipify.edits import Slot
from hipify.rewrite import Phase, Unit, forward
from hipify.rewrite.small_edits import delete_with_space

_NEED_CONSTANTS = ("template_argument_list", "static_assert_declaration", "array_declarator")


@forward(phase=Phase.RENAME)
def name_braced_launch_sizes(unit: Unit) -> None:
    """Unless the launch has become a macro's call."""
    for launch in unit.source.launches:
        for size in unit.syntax.arguments(launch.opening.end, launch.closing.start)[:2]:
            if unit.code.startswith(b"{", size.start) and unit.is_open(size.start):
                unit.insert(size.start, b"dim3")


@forward()
def move_qualifiers_before_the_name(unit: Unit) -> None:
    source = unit.source
    for qualifier in (b"__host__", b"__device__") if unit.is_compiled_by_nvcc else ():
        for offset in filter(unit.is_open, unit.preprocessor.uses_standing_for(qualifier)):
            word = source.word_at(offset)
            is_last = source.token_after(offset + len(word)) in (b"(", b"__host__", b"__device__")
            declarator = unit.syntax.qualified_by(offset) if is_last else None
            name = (
                declared_name(declarator) if declarator and declarator.type == "function_declarator" else None
            )
            parameters = field(declarator, "parameters")
            if name and parameters and name.end_byte <= offset < parameters.start_byte:
                delete_with_space(unit, offset, offset + len(word))
                unit.insert(name.start_byte, word + b" ", Slot.SPECIFIER)


@forward(b"this")
def name_constants_by_their_class(unit: Unit) -> None:
    """`this` makes no constant expression, even where the member is static."""
    source = unit.source
    for offset in source.find(b"this") if unit.is_compiled_by_nvcc else ():
        arrow = source.next_offset(offset + len(b"this"))
        if source.token_after(arrow) != b"->" or not unit.is_open(offset):
            continue
        nodes = unit.syntax.enclosing(offset)
        context = next((n for _, n in pairwise(nodes) if not n.type.endswith("_expression")), None)
        owner = unit.model.class_at(offset) if context and context.type in _NEED_CONSTANTS else None
        if not owner or not owner.declaration or any(each.type == "sizeof_expression" for each in nodes):
            continue
        members = unit.model.members_of(owner, source.token_after(arrow + 2))
        is_static = all(
            each.kind == "enumerator" or b"static" in unit.model.specifiers_of(each) for each in members
        )
        if is_static and (members or (context and context.type != "array_declarator")):
            unit.replace(offset, arrow + 2, owner.declaration.name + b"::")
