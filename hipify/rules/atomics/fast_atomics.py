"""Under `--atomics=fast`, make a floating-point add whose result is discarded a non-returning one.

Before (atomics = "fast"): __global__ void add(float* p) { atomicAdd(p, 1.f); }
After: hipify::atomic_add_no_return(p, 1.f);
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from hipify.cpp.model import Model
from hipify.cpp.nodes import ancestors, field, text_of, walk
from hipify.cpp.syntax import Call
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, reverse, survey
from hipify.rewrite.small_edits import support_calls

_HELPER = b"atomic_add_no_return"
_MANAGED = (b"cudaMallocManaged", b"cuMemAllocManaged", b"__managed__", b"universal_vector")
_PINNED = (b"cudaHostAlloc", b"cudaMallocHost", b"cudaHostRegister")
_PINNED_BY_DRIVER = (b"cuMemHostAlloc", b"cuMemAllocHost", b"cuMemHostRegister")


class FineGrainedMemory(Fact, frozen=True):
    is_project_wide: ClassVar[bool] = True


@survey(*_MANAGED, *_PINNED, *_PINNED_BY_DRIVER)
def fine_grained_memory(_: Model) -> Iterator[Fact]:
    yield FineGrainedMemory()


@forward(b"atomicAdd")
def drop_unused_results(unit: Unit) -> None:
    for call in unit.calls(b"atomicAdd"):
        start = call.name.start
        if len(call.arguments) != 2 or not _may_gain(unit, call) or not _is_discarded(unit, call):
            continue
        if unit.settings.atomics != "fast":
            message = "if this adds floating-point values in global memory, --atomics=fast avoids a loop"
            unit.report(start, "fast-atomic-possible", message)
            continue
        unit.rename(start, b"hipify::" + _HELPER)
        unit.require("atomic_fast.h")
        unit.count("atomicAdd", f"hipify::{_HELPER.decode()}", "atomics")
        unit.report(start, "fast-atomic", "this add now takes the non-returning hardware form")
        if FineGrainedMemory() in unit.facts:
            message = "the project uses managed or pinned memory, where this add can be lost"
            unit.report(start, "fast-atomic-memory", message)


@reverse(_HELPER)
def restore_atomic_add(unit: Unit) -> None:
    for call in support_calls(unit, _HELPER):
        unit.replace(*call.name, b"atomicAdd")


def _may_gain(unit: Unit, call: Call) -> bool:
    """Integer adds, and adds to shared memory, take the best form by themselves."""
    model, address = unit.model, unit.syntax.node(*call.arguments[0])
    first = next((node for node in walk(address) if node.type == "identifier"), None) if address else None
    if first and any(b"__shared__" in model.specifiers_of(each) for each in model.lookup(first.start_byte)):
        return False
    target = model.type_of(address)
    if target and not target.is_dependent and not target.declaration:
        return target.innermost.is_named(b"float", b"double")
    # The helper passes other types on to atomicAdd, but cannot see the project's overloads.
    return not unit.own.is_overloaded(b"atomicAdd")


def _is_discarded(unit: Unit, call: Call) -> bool:
    node = unit.syntax.node(*call.span)
    user = node and node.parent
    if user and user.type == "cast_expression" and text_of(field(user, "type")) == b"void":
        user = user.parent
    if user is None or user.type != "expression_statement" or user.has_error:
        return False
    # At either end of a macro's body, or after a macro, there may be an `x =` in front that cannot be seen.
    macro, before = unit.source.macro_body(user.start_byte), user.prev_sibling
    if macro and (user.end_byte > macro.end or user.start_byte == unit.source.next_offset(macro.start)):
        return False
    if before and before.has_error:
        return False
    outer = [each.type for each in ancestors(user)][:2]  # The last statement of `({ ... })` is its value.
    return bool(user.next_named_sibling) or outer != ["compound_statement", "parenthesized_expression"]
