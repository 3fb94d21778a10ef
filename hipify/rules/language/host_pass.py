"""nvcc's pass for the host skips device code and copies a kernel's arguments bit by bit. clang's checks both.

Before:
    __global__ void k() {
    #ifndef __CUDA_ARCH__
      throw Error(1);
    #endif
    }
After: hipify::raise(Error(1));

Before: struct View { View(int*); __device__ View(const View& other) : p(other.p) {} int* p; };
After: __device__ HIPIFY_ALSO_HOST View(const View& other)
"""

from __future__ import annotations

from hipify.cpp.functions import Function, Space
from hipify.cpp.model import Model
from hipify.cpp.nodes import declared_name, field, span_of, text_of, walk
from hipify.cpp.types import only
from hipify.facts import DeviceCode
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import mark, support_calls, unwrap


@forward(b"throw")
def throw_from_a_function(unit: Unit) -> None:
    source, preprocessor = unit.source, unit.preprocessor
    if not unit.is_compiled_by_nvcc or DeviceCode() not in unit.facts:
        return
    for offset in filter(unit.is_open, source.find(b"throw")):
        if preprocessor.is_compiled_for(offset, device=True) is not False or preprocessor.is_skipped(offset):
            continue
        statement = unit.syntax.enclosing(offset)[:2][-1]
        if statement.type != "throw_statement" or not statement.named_child_count:
            continue
        if source.macro_body(offset) or unit.model.runs_on_host(offset) is False:
            error = span_of(statement.named_children[0])
            unit.replace(offset, error.start, b"hipify::raise(")
            unit.wrap(*error, b"", b")")
            unit.require("host_throw.h")


@reverse(b"raise")
def restore_throws(unit: Unit) -> None:
    for call in support_calls(unit, b"raise"):
        if unit.code.startswith(b"hipify::", call.name.start):
            unit.insert(call.name.start, b"throw ")
            unwrap(unit, call)


@forward(b"__device__", b"struct", b"class")
def let_the_host_copy(unit: Unit) -> None:
    """For a class that the host can make, but that has a copy constructor for the device alone."""
    model = unit.model
    if not unit.is_compiled_by_nvcc or DeviceCode() not in unit.facts:
        return
    # A constructor has the name of its class.
    for function in model.functions(model.may_be_redeclared):
        own, name = function.declaration, function.written_name
        if (
            not own
            or not name
            or own.scope[-1:] != (function.name,)
            or function.written_space != Space.DEVICE
        ):
            continue
        record = model.class_at(own.offset)
        others = [each for each in model.constructors(record) if each.declaration != own] if record else []
        on_host = [each for each in others if Space.HOST in (model.space_of(each) or Space.HOST)]
        lacks_copy = on_host and not any(_copies(model, each) for each in on_host)
        if lacks_copy and _copies(model, function) and _only_copies_members(function):
            mark(unit, name.start_byte, b"HIPIFY_ALSO_HOST", "execution_spaces.h")


def _copies(model: Model, constructor: Function) -> bool:
    given = [only(each) for each in model.parameter_types(constructor)]
    is_own = len(given) == 1 and given[0] and given[0].base == constructor.name and not given[0].layers
    return bool(is_own) and b"&&" not in text_of(constructor.parameters[0])


def _only_copies_members(constructor: Function) -> bool:
    """Then it does on the host what nvcc does. Any other stays a compile error."""
    source = field(constructor.parameters[0], "declarator")
    parts = list(walk(constructor.node))
    values = [
        *(each.named_children[-1].named_children for each in parts if each.type == "field_initializer"),
        *(each.named_children[1:] for each in parts if each.type == "assignment_expression"),
    ]
    other = text_of(declared_name(source))
    is_copied = all(
        len(each) == 1 and text_of(field(each[0], "argument") or each[0]) == other for each in values
    )
    return is_copied and not any(each.type in ("call_expression", "update_expression") for each in parts)
