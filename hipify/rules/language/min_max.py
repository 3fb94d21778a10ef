"""nvcc declares min and max for every pair of types; HIP declares a few and converts the rest.

Before: float at_least_half(float x) { return (max)(x, 0.5f); }
After: min_max.h

Before: __device__ float max(float a, float b) { return a < b ? b : a; }
After: float HIPIFY_PREFERRED max(
"""

from __future__ import annotations

from hipify.edits import Span
from hipify.rewrite import Unit, forward
from hipify.rewrite.preferring import prefer

_OVERLOADED = (b"min", b"max")
_NAMES = frozenset([*_OVERLOADED, b"umin", b"umax", b"llmin", b"llmax", b"ullmin", b"ullmax"])
_DECLARED_BY_CLANG = (b"int", b"float", b"double")


@forward(*_NAMES)
def supply_overloads(unit: Unit) -> None:
    may_be_cuda = unit.is_compiled_by_nvcc or (unit.sees("runtime") and not unit.is_c)
    if may_be_cuda and any(_may_be_cudas(unit, *use) for use in unit.source.find_all(_NAMES)):
        unit.require("min_max.h")


def _may_be_cudas(unit: Unit, name: bytes, offset: int) -> bool:
    source, model, end = unit.source, unit.model, offset + len(name)
    if not unit.is_open(offset) or not source.may_be_global(offset):
        return False
    if source.token_after(end) == b"(" and unit.preprocessor.is_defined(name, offset):
        return False
    if model.is_from_toolkit(Span(offset, end)) is False:
        return False
    found = model.lookup(offset)
    if not unit.is_compiled_by_nvcc:
        # A Makefile may give any file to nvcc. That shows where nothing else declares the name.
        is_macro = unit.preprocessor.is_macro(name)
        return not found and not is_macro and b"std" not in model.namespaces_of(offset)
    is_declared_here = model.file.declaration_at(offset) is not None
    return not is_declared_here and all(
        each.kind in ("function", "using") and not each.owner for each in found
    )


@forward(*_OVERLOADED)
def prefer_own(unit: Unit) -> None:
    """clang declares its own in every HIP file, a template among them, which the project's would redefine."""
    model = unit.model
    for name in _OVERLOADED if unit.sees("runtime") else ():
        for declaration in model.file.declarations(name):
            if declaration.kind != "function" or declaration.scope:
                continue
            function = model.function_of(declaration)
            parameters = model.parameter_types(function)
            # The mark does no harm where a type is unknown.
            ties = all(
                not types or any(t.is_named(*_DECLARED_BY_CLANG) for t in types) for types in parameters
            )
            if len(parameters) == 2 and (ties or function.template_parameters):
                prefer(unit, function)
