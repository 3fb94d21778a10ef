"""nvcc merges the qualifiers of a function's declarations. clang wants the same ones on each.

Before: struct Square { __device__ int area(); }; int Square::area() { return 1; }
After: int HIPIFY_ALSO_DEVICE Square::area()
"""

from __future__ import annotations

from hipify.cpp.functions import Function, Space
from hipify.cpp.nodes import ancestors
from hipify.facts import DeviceCode
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import mark, unmark

_BOTH = Space.HOST | Space.DEVICE
_MACROS = {Space.DEVICE: b"HIPIFY_ALSO_DEVICE", Space.HOST: b"HIPIFY_ALSO_HOST"}


@forward()
def merge_qualifiers(unit: Unit) -> None:
    if not unit.is_compiled_by_nvcc or DeviceCode() not in unit.facts:
        return
    model = unit.model
    for function in model.functions(
        lambda word: model.may_be_redeclared(word) and model.may_be_qualified(word)
    ):
        name, own = function.written_name, function.written_space
        # An unknown macro may hold qualifiers. A kernel's have to agree for nvcc too.
        if not name or own is None or Space.KERNEL in own or own == _BOTH:
            continue
        wanted = own
        for other in model.overloads_of(function):
            space = other.written_space if other.declaration != function.declaration else None
            if (
                space
                and space not in wanted
                and Space.KERNEL not in space
                and _lends_qualifiers(unit, other, function)
            ):
                wanted |= space
        for space, macro in _MACROS.items():
            if space in wanted and space not in own:
                mark(unit, name.start_byte, macro, "execution_spaces.h")
                message = f"added __{str(space.name).lower()}__ from another declaration"
                unit.report(name.start_byte, "execution-space-merged", message)


def _lends_qualifiers(unit: Unit, other: Function, function: Function) -> bool:
    own, theirs = function.declaration, other.declaration
    if not own or not theirs or not _is_read_with(unit, other, own.offset):
        return False
    if function.is_instance or other.is_instance:
        # An instance spells its parameters differently, so only their number counts.
        is_family = all(_is_templated(each) for each in (function, other))
        is_alike = len(other.parameters) == len(function.parameters)
        return is_family and is_alike and (function.is_instance or bool(function.written_space))
    if other.body and function.body:
        return False  # Two definitions belong to different programs.
    # A plain prototype in a header may belong to a host function that another file defines.
    is_unrelated = other.body and not own.owner and other.written_space == Space.DEVICE
    if is_unrelated and unit.context.role != "source" and theirs.path != own.path:
        return False
    return unit.model.is_same_function(other, function)


def _is_templated(function: Function) -> bool:
    return function.is_instance or any(
        each.type == "template_declaration" for each in ancestors(function.node)
    )


def _is_read_with(unit: Unit, other: Function, offset: int) -> bool:
    """Declarations in `#if` branches may be alternatives."""
    start, conditionals = other.node.start_byte, unit.source.conditionals
    if other.file is unit.model.file and conditionals.branch_at(start) in [*conditionals.enclosing(offset)]:
        return True
    theirs = other.file.preprocessor
    verdict = theirs.is_compiled_for(start, device=True)
    if (
        verdict is None
    ):  # A switch that only turns it off, such as one around a whole header, leaves no choice.
        choices = (each for each in other.file.source.conditionals.around(start) if each.chain[1:])
        verdict = next(choices, None) is None
    return verdict and unit.preprocessor.is_compiled_for(offset, device=True) is not False


@reverse(*_MACROS.values())
def unmerge_qualifiers(unit: Unit) -> None:
    unmark(unit, *_MACROS.values())
