"""Report a warp size that was asked of the device beyond the project, where it is a wavefront's width.

The project's own queries go to `device_properties.h` by the tables, and read 32.

Before: int threads() { return library::current_device()->warpSize; }
Reports: warp-width-exposed
"""

from __future__ import annotations

from hipify.cpp.flow import values_of, without_casts
from hipify.cpp.nodes import Node, field
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.apis import ApiUse

_MEMBER = b"warpSize"
_ATTRIBUTES = (b"cudaDevAttrWarpSize", b"CU_DEVICE_ATTRIBUTE_WARP_SIZE")
_GETTERS = {"runtime": b"cudaDeviceGetAttribute", "driver": b"cuDeviceGetAttribute"}
# What release 0.1 wrote.
_SIZE_OF, _GET_ATTRIBUTE = b"hipify_warp_size_of", b"hipify_get_attribute"


@forward(_MEMBER, *_ATTRIBUTES)
def report(unit: Unit) -> None:
    if unit.settings.warp == "native":
        return
    for offset in unit.uses(*_ATTRIBUTES):
        message = "the warp size reads as 32, which is what the translated kernels count"
        unit.report(offset, "warp-size-query", message)
    for offset in filter(unit.source.is_member, unit.source.find(_MEMBER)):
        owner = field(unit.syntax.enclosing(offset)[0].parent, "argument") if unit.is_open(offset) else None
        if owner and any(_is_foreign_call(unit, each) for each in (owner, *values_of(unit.model, owner))):
            unit.report(offset, "warp-width-exposed", "this warpSize is a library's, and 64 on some AMD GPUs")


def _is_foreign_call(unit: Unit, value: Node) -> bool:
    value = without_casts(value)
    call = without_casts(field(value, "argument") or value) if value.type == "pointer_expression" else value
    callee = field(call, "function")
    is_free_function = callee is not None and callee.type in ("identifier", "qualified_identifier")
    return is_free_function and not unit.model.types_of(call) and not unit.model.callees(call)


@reverse(_SIZE_OF, _GET_ATTRIBUTE)
def restore(unit: Unit) -> None:
    for call in unit.calls(_SIZE_OF):
        is_pointer = unit.code[call.opening + 1] == ord("*")
        unit.replace(call.name.start, call.opening + 1 + is_pointer, b"")
        unit.replace(call.closing, call.closing + 1, (b"->" if is_pointer else b".") + _MEMBER)
    apis = ApiUse(unit)
    for offset in unit.uses(_GET_ATTRIBUTE):
        unit.rename(offset, _GETTERS[apis.library_at(offset)])
