"""Report where device code waits for another thread, which can hang inside a wavefront.

Before: __global__ void k(volatile int* ready) { while (*ready == 0) {} }
Reports: spin-wait
"""

from __future__ import annotations

from hipify.cpp.flow import called_name, guards_of
from hipify.cpp.locks import takes_lock, waits_alone
from hipify.cpp.nodes import Node, child, field, text_of, walk
from hipify.cpp.waits import accesses, location_of, loops_of, wait_of
from hipify.facts import DeviceCode
from hipify.rewrite import Unit, forward
from hipify.rewrite.waiting import keyword_of, lock_calls


@forward(b"while", b"for")
def report_loops(unit: Unit) -> None:
    for loop in loops_of(unit.model) if _has_device_code(unit) else ():
        keyword = keyword_of(loop)
        wait = wait_of(unit.model, loop) if _may_run_on_device(unit, keyword) else None
        if wait and wait.is_lock and _is_judged_at_its_calls(unit, loop):
            unit.report(keyword, "lock-serialized", "each call that takes this lock is mended or reported")
        elif wait:
            _report(unit, keyword, loop, None if wait.is_lock else wait.location)


def _is_judged_at_its_calls(unit: Unit, loop: Node) -> bool:
    function = unit.model.function_at(loop.start_byte)
    if function is None or function.body != loop.parent or not takes_lock(unit.model, function):
        return False
    return any(not child(call, "kernel_call_syntax") for _, call in unit.model.all_callers(function))


@forward(b"goto")
def report_jumps_back(unit: Unit) -> None:
    for jump in unit.syntax.with_token(b"goto", "goto_statement") if _has_device_code(unit) else ():
        function, label = unit.model.function_at(jump.start_byte), text_of(field(jump, "label"))
        labels = (
            (each for each in walk(function.node) if each.type == "labeled_statement") if function else ()
        )
        start = next((each.start_byte for each in labels if text_of(field(each, "label")) == label), None)
        tests = (each for each, _ in guards_of(jump) if start is not None and start < each.start_byte)
        reads = (found for each in tests for found in accesses(unit.model, each) if found.kind != "update")
        if (read := next(reads, None)) and _may_run_on_device(unit, jump.start_byte):
            _report(unit, jump.start_byte, jump, read.location)


@forward()
def report_calls(unit: Unit) -> None:
    """Those of a function that returns with a lock, and the `wait` of an atomic."""
    for offset in [*lock_calls(unit), *unit.source.find(b"wait")] if _has_device_code(unit) else ():
        call = next(filter(called_name, unit.syntax.enclosing(offset)[:4]), None)
        if call is None or not _may_run_on_device(unit, offset):
            continue
        callees, receiver = unit.model.callees(call), field(call, "function", "argument")
        if any(takes_lock(unit.model.for_file(each.file), each) for each in callees):
            _report(unit, offset, call, None)
        elif called_name(call) != b"wait":
            if not any(each.body for each in callees):
                _report(unit, offset, call, None)
        elif receiver and not callees and _may_be_atomic(unit, receiver):
            _report(unit, offset, call, location_of(receiver))


def _may_be_atomic(unit: Unit, node: Node) -> bool:
    types = unit.model.types_of(node)
    is_notified = not unit.source.words.isdisjoint((b"notify_one", b"notify_all"))
    return any(each.base.startswith(b"atomic") for each in types) or (is_notified and not types)


def _has_device_code(unit: Unit) -> bool:
    return DeviceCode() in unit.facts and unit.is_compiled_by_nvcc


def _may_run_on_device(unit: Unit, offset: int) -> bool:
    return unit.is_open(offset) and unit.model.runs_on_device(offset) is not False


def _report(unit: Unit, offset: int, wait: Node, awaited: bytes | None) -> None:
    if not waits_alone(unit.model, wait, awaited):
        message = "this wait never ends if the thread that it waits for is in the same wavefront"
        unit.report(offset, "spin-wait", message)
