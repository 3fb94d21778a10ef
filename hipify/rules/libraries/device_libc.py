"""Device code may call `std::printf` under nvcc. HIP declares only `::printf` for the device.

Before: __global__ void greet() { std::printf("hello"); }
After: hipify_support/device_libc.h
"""

from __future__ import annotations

from hipify.facts import DeviceCode
from hipify.rewrite import Unit, forward

_FUNCTIONS = frozenset({b"printf", b"malloc", b"free", b"memcpy", b"memset"})


@forward(b"std")
def supply_names_in_std(unit: Unit) -> None:
    for _, offset in unit.source.find_all(_FUNCTIONS) if DeviceCode() in unit.facts else ():
        is_in_std = unit.source.tokens_before(offset, 2) == [b"std", b"::"] and unit.is_cudas(offset)
        if is_in_std and unit.model.runs_on_device(offset) is not False:
            unit.require("device_libc.h")
