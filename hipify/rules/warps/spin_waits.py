"""Report loops in device code that wait for another thread, which can hang inside a wavefront.

Before: __global__ void k(volatile int* ready) { while (*ready == 0) {} }
Reports: spin-wait
"""

from __future__ import annotations

from hipify.cpp.nodes import child
from hipify.cpp.waits import wait_of
from hipify.facts import DeviceCode
from hipify.rewrite import Unit, forward


@forward(b"while", b"for")
def report(unit: Unit) -> None:
    if DeviceCode() not in unit.facts or not unit.is_compiled_by_nvcc:
        return
    loops = [*unit.syntax.with_token(b"while", "while_statement", "do_statement")]
    for loop in [*loops, *unit.syntax.with_token(b"for", "for_statement")]:
        keyword = (child(loop, "while") or loop).start_byte
        if (
            unit.is_open(keyword)
            and wait_of(unit.model, loop)
            and unit.model.runs_on_device(keyword) is not False
        ):
            message = "this wait never ends if the thread that it waits for is in the same wavefront"
            unit.report(keyword, "spin-wait", message)
