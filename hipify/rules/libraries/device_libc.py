"""Device code may call `std::printf` under nvcc. HIP declares only `::printf` for the device."""

from __future__ import annotations

from hipify.rewrite import Unit, forward

_FUNCTIONS = (b"printf", b"malloc", b"free", b"memcpy", b"memset")


@forward(b"__global__", b"__device__")
def supply_names_in_std(unit: Unit) -> None:
    for name in _FUNCTIONS if b"std" in unit.source.words else ():
        if b"std::" + name in unit.code:
            calls = (at for at in unit.uses(name) if unit.code.endswith(b"std::", 0, at))
            if any(unit.in_device_code(at) for at in calls):
                unit.require("device_libc.h")
