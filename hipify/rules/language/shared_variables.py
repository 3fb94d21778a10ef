"""Declarations of shared memory that nvcc accepts and clang does not.

Before: __global__ void k() { extern __shared__ int sums[32]; __shared__ dim3 origin; }
After: int sums[] __attribute__((aligned(16))); HIPIFY_SHARED(origin, dim3);
"""

from __future__ import annotations

from hipify.cpp.expressions import takes
from hipify.cpp.model import Model
from hipify.cpp.nodes import child, declared_name, field, span_of
from hipify.cpp.types import POINTER, Type
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import delete, delete_with_space, support_calls
from hipify.rewrite.variables import Variable, shared_variables

_MACRO = b"HIPIFY_SHARED"
_DEEPEST = 8


@forward()
def repair_declarations(unit: Unit) -> None:
    model = unit.model
    for variable in shared_variables(unit):
        types = model.types_declared(variable.declaration)
        name = declared_name(variable.declarator)
        if b"extern" not in model.specifiers_of(variable.declaration):
            if any(_is_constructed(model, each, _DEEPEST) for each in types):
                _use_plain_storage(unit, variable)
        elif size := field(name and name.parent, "size"):
            delete(unit, *span_of(size))  # nvcc ignores the size of a dynamic array, and clang allows none.
        elif types and types[0].layers[:1] in ((), (POINTER,)):
            message = (
                "in HIP, dynamic shared memory has to be an array: declare one and use its first element"
            )
            unit.report(min(variable.qualifier, variable.statement.start_byte), "shared-declaration", message)


@forward(b"__shared__")
def drop_device_qualifier(unit: Unit) -> None:
    """clang allows none on a local variable."""
    source = unit.source
    for offset in filter(unit.is_open, source.find(b"__device__")):
        end = offset + len(b"__device__")
        if b"__shared__" in (source.token_before(offset), source.token_after(end)) and unit.model.function_at(
            offset
        ):
            delete_with_space(unit, offset, end)


def _is_constructed(model: Model, held: Type, depth: int) -> bool:
    """Its default constructor has something to do, or that of a member or a base has."""
    if POINTER in held.layers or not depth:
        return False
    record = held.innermost
    declared = (each.declaration for each in model.constructors(record) if takes(each.parameters, 0))
    for own in filter(None, declared):
        for each in model.functions_named(own.name):
            does_something = child(each.node, "field_initializer_list") or (
                each.body and each.body.named_children
            )
            if does_something and model.is_same_function(each, model.function_of(own)):
                return True
    fields = model.fields_of(record)
    parts = [*model.bases(record), *(each for _, types in fields for each in types)]
    return (
        record.is_named(b"dim3")
        or any(field(model.file_of(each).node_of(each), "default_value") for each, _ in fields)
        or any(_is_constructed(model, each, depth - 1) for each in parts)
    )


def _use_plain_storage(unit: Unit, variable: Variable) -> None:
    offset, statement, declarator, declaration = variable
    name, written = declaration.name.decode(errors="replace"), field(statement, "type")
    is_alone = len(statement.children_by_field_name("declarator")) == 1
    is_plain = written and unit.model.specifiers_of(declaration).isdisjoint(
        (b"__align__", b"alignas", b"volatile")
    )
    if not written or not is_plain or not is_alone or not declaration.local or offset > written.start_byte:
        unit.report(offset, "shared-declaration", f"clang does not let a constructor initialise {name}")
        return
    unit.report(offset, "shared-constructor", f"{name} is plain storage, and its constructor is not run")
    unit.replace(
        min(offset, statement.start_byte), written.start_byte, b"%s(%s, " % (_MACRO, declaration.name)
    )
    delete(unit, written.end_byte, declaration.offset + len(declaration.name))
    unit.insert(declarator.end_byte, b")")
    unit.require("shared_storage.h")


@reverse(_MACRO)
def restore_declarations(unit: Unit) -> None:
    for call in support_calls(unit, _MACRO):
        if len(call.arguments) > 1:
            name, start = unit.code[slice(*call.arguments[0])], call.arguments[1].start
            sizes = unit.code.find(b"[", max(start, unit.code.rfind(b">", start, call.closing)), call.closing)
            unit.replace(call.name.start, start, b"__shared__ ")
            unit.insert(call.closing if sizes < 0 else sizes, b" " + name)
            unit.replace(call.closing, call.closing + 1, b"")
