"""Report barriers and warp calls that are meant to meet across the arms of a branch.

A wavefront runs one arm at a time, so they do not.

Before: __global__ void k() { if (threadIdx.x < 32) __syncthreads(); else __syncthreads(); }
Reports: divergent-barrier
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from hipify.cpp.expressions import arguments_of
from hipify.cpp.flow import called_name, jump_at_end
from hipify.cpp.nodes import Node, ancestors, field
from hipify.cpp.threads import Varies, group_of, varies
from hipify.edits import Span
from hipify.rewrite import Phase, Unit, forward
from hipify.rewrite.warp_calls import MASKED

_BARRIERS = frozenset({b"__syncthreads", b"__syncthreads_and", b"__syncthreads_or", b"__syncthreads_count"})


@forward(*_BARRIERS, b"thread_block", b"this_thread_block", phase=Phase.CLAIM)
def report_barriers(unit: Unit) -> None:
    offsets = [offset for _, offset in unit.source.find_all(_BARRIERS)]
    syncs = unit.source.find(b"sync")
    # Types are slow to find, and are asked for only where the branches leave a doubt.
    if any(_in_rival_arms(unit, sorted(offsets + syncs), Varies.BY_WARP)):
        offsets += [offset for offset in syncs if _syncs_a_block(unit, offset)]
    for offset in _in_rival_arms(unit, sorted(offsets), Varies.BY_WARP):
        message = "this barrier does not wait for threads of its wavefront that took the other branch"
        unit.report(offset, "divergent-barrier", message)


def _syncs_a_block(unit: Unit, offset: int) -> bool:
    """`block.sync()` and `sync(block)`."""
    call = next((node for node in unit.syntax.enclosing(offset)[:4] if called_name(node) == b"sync"), None)
    group = call and (field(call, "function", "argument") or next(iter(arguments_of(call)), None))
    return group_of(unit.model, group) == b"thread_block"


@forward(*MASKED, phase=Phase.CLAIM)
def report_warp_calls(unit: Unit) -> None:
    alike = defaultdict(list)
    for word, offset in unit.source.find_all(MASKED):
        call = unit.syntax.call(offset) if len(unit.source.find(word)) > 1 else None
        mask = unit.code[slice(*call.arguments[0])] if call and call.arguments else b""
        if call and b"activemask" not in mask:
            value = unit.model.value_of(call.arguments[0]) if mask else -1
            alike[word, mask if value is None else value & 0xFFFFFFFF].append(offset)
    for (word, _), offsets in alike.items():
        for offset in _in_rival_arms(unit, offsets, Varies.BY_LANE):
            message = f"this {word.decode()} does not meet the lanes that took the other branch"
            unit.report(offset, "divergent-warp-call", message)


def _in_rival_arms(unit: Unit, offsets: list[int], least: Varies) -> Iterator[int]:
    """Those of the sorted `offsets` that have another in a different arm of a thread-dependent branch."""
    for offset in filter(unit.is_open, offsets) if len(offsets) > 1 else ():
        if any(
            bisect_left(offsets, rival.start) < bisect_left(offsets, rival.end)
            and varies(unit.model, condition) >= least
            for condition, rival in _branches(unit.syntax.enclosing(offset)[0])
        ):
            yield offset


def _branches(node: Node) -> Iterator[tuple[Node, Span]]:
    """For each branch around `node`, its condition and the code that other threads run instead."""
    arm = node
    for parent in ancestors(node):
        is_case = arm.type == "case_statement"
        if condition := field(parent.parent if is_case else parent, "condition"):
            jump = jump_at_end(arm)
            if is_case or arm == field(parent, "alternative"):
                yield condition, Span(condition.end_byte, arm.start_byte)
            elif parent.type == "if_statement" and parent.parent and jump and jump.type == "return_statement":
                yield condition, Span(parent.end_byte, parent.parent.end_byte)
        arm = parent
