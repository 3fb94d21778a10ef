"""hipCUB's device-wide algorithms call a functor as a constant. CUB's do not.

Before:
    struct Add { __device__ int operator()(int a, int b) { return a + b; } };
    void f(size_t n, int* p) { cub::DeviceReduce::Reduce(p, n, p, p, 1, Add(), 0); }
After: hipify::const_callable(Add())
"""

from __future__ import annotations

from hipify.cpp.model import Model
from hipify.cpp.nodes import child
from hipify.cpp.types import Type
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import support_calls, unwrap

_ALGORITHMS = (b"DeviceReduce", b"DeviceSegmentedReduce", b"DeviceScan", b"DeviceSelect", b"DevicePartition")


@forward(*_ALGORITHMS)
def wrap_functors(unit: Unit) -> None:
    source = unit.source
    for name, offset in source.find_all(frozenset(_ALGORITHMS)):
        colons = source.next_offset(offset + len(name))
        call = (
            unit.syntax.call(source.next_offset(colons + 2)) if source.token_after(colons) == b"::" else None
        )
        for argument in call.arguments if call and b"cub" in unit.model.namespaces_of(offset) else ():
            if unit.is_open(argument.start) and any(
                _is_mutable(unit.model, t) for t in unit.model.types_of(argument)
            ):
                unit.wrap(*argument, b"hipify::const_callable(", b")")
                unit.require("const_functor.h")


def _is_mutable(model: Model, functor: Type) -> bool:
    members = [] if functor.layers else model.members_of(functor, b"operator")
    names = [each.written_name for each in map(model.function_of, members) if each.name == b"operator()"]
    return bool(names) and not any(name and child(name.parent, "type_qualifier") for name in names)


@reverse(b"const_callable")
def unwrap_functors(unit: Unit) -> None:
    for call in support_calls(unit, b"const_callable"):
        unwrap(unit, call)
