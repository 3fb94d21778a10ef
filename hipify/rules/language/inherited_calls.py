"""In device code, nvcc finds a method of a dependent base with no `this->` in front. clang does not.

Before:
    template <int n> struct List { __device__ int first_item() const; };
    template <int n> struct Heap : List<n> { __device__ int top() const { return first_item(); } };
After: return this->first_item();
"""

from __future__ import annotations

from hipify.cpp.functions import Function, Space
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, field, text_of, walk
from hipify.cpp.types import Type
from hipify.facts import DeviceCode
from hipify.rewrite import Unit, forward

_BUILT_IN = (b"_", b"make_", b"atomic", b"cu")


@forward(b"template")
def supply_this(unit: Unit) -> None:
    """nvcc takes the result too, so nothing undoes this."""
    if (
        not unit.is_compiled_by_nvcc
        or DeviceCode() not in unit.facts
        or b"__device__" not in unit.source.words
    ):
        return
    if not any(b"<" in text_of(each) for each in unit.syntax.with_token(b":", "base_class_clause")):
        return
    model = unit.model
    for function in model.functions():
        record = function.body and _is_device_method(function) and model.class_at(function.body.start_byte)
        if function.body and record and any(base.arguments for base in model.bases(record)):
            for callee in filter(None, (field(each, "function") for each in walk(function.body))):
                if unit.is_open(callee.start_byte) and _is_hidden(model, record, callee):
                    unit.insert(callee.start_byte, b"this->")


def _is_device_method(function: Function) -> bool:

    space = function.written_space
    return bool(space and Space.DEVICE in space) and function.specifiers.isdisjoint((b"static", b"friend"))


def _is_hidden(model: Model, record: Type, callee: Node) -> bool:
    """It names nothing but methods of bases, and no `using` brings it into the class."""
    name = text_of(callee)
    # A namesake from C or CUDA would be called instead. Their names are single words, or have a prefix.
    if callee.type != "identifier" or (name.islower() and name.isalnum()) or name.startswith(_BUILT_IN):
        return False
    own = record.declaration
    if own is None or model.file_of(own).declarations_in(name, own.extent):
        return False
    found = model.declarations(name)
    methods = [model.function_of(each) for each in found if each.kind == "function"]
    is_method = all(each.kind == "using" or (each.kind == "function" and each.scope) for each in found)
    is_static = any(b"static" in each.specifiers for each in methods)
    return is_method and not is_static and bool(model.members_of(record, name))
