"""Report a wait on a `cuda::barrier` or a shared `cuda::pipeline` that only some threads reach.

A wavefront runs one arm of a branch at a time, so such a wait can keep its own threads from arriving.

Before:
    #include <cuda/barrier>
    __device__ void f(cuda::barrier<cuda::thread_scope_block>& ready) {
      if (threadIdx.x < 32) ready.arrive_and_wait(); else ready.arrive_and_drop();
    }
Reports: divergent-wait
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.expressions import arguments_of
from hipify.cpp.flow import called_name, jump_at_end, values_of
from hipify.cpp.model import Model
from hipify.cpp.nodes import LOOPS, Node, ancestors, field, operator_of, text_of, unparenthesized, walk
from hipify.cpp.threads import varies
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, survey

_BARRIER_WAITS = frozenset({b"arrive_and_wait", b"wait", b"wait_parity", b"try_wait", b"try_wait_parity"})
_PIPELINE_WAITS = frozenset({b"producer_acquire", b"consumer_wait"})
_WIDEST_WAVEFRONT = 64
_DEEPEST_CALL = 4


class HasBarriers(Fact, frozen=True):
    pass


class SharesPipelines(Fact, frozen=True):
    pass


@survey(b"barrier", b"pipeline_shared_state")
def find_barriers(model: Model) -> Iterator[Fact]:
    words = model.source.words
    if words >= {b"cuda", b"barrier"}:
        yield HasBarriers()
    if b"pipeline_shared_state" in words:
        yield SharesPipelines()


@forward(*_BARRIER_WAITS, *_PIPELINE_WAITS)
def report_waits(unit: Unit) -> None:
    names = {*_BARRIER_WAITS} if HasBarriers() in unit.facts else set()
    names |= _PIPELINE_WAITS if SharesPipelines() in unit.facts else set()
    for name, offset in unit.source.find_all(names):
        call = next((node for node in unit.syntax.enclosing(offset)[:4] if called_name(node) == name), None)
        receiver = field(call, "function", "argument")
        if (
            call
            and receiver
            and unit.is_open(offset)
            and unit.model.runs_on_device(offset) is not False
            and not unit.model.callees(call)
            and _may_be_shared(unit.model, receiver)
            and _only_some_reach(unit.model, call)
        ):
            message = "this wait never ends if a thread of its wavefront has yet to arrive in another branch"
            unit.report(offset, "divergent-wait", message)


def _may_be_shared(model: Model, receiver: Node) -> bool:
    types = model.types_of(receiver)
    if any(each.base not in (b"barrier", b"pipeline") and not each.is_dependent for each in types):
        return False
    scopes = (
        scope
        for each in types
        for scopes in each.arguments[:1]
        if isinstance(scopes, tuple)
        for scope in scopes
    )
    is_made_alone = (
        called_name(each) == b"make_pipeline" and not arguments_of(each)
        for each in values_of(model, receiver)
    )
    return not any(each.base == b"thread_scope_thread" for each in scopes) and not any(is_made_alone)


def _only_some_reach(model: Model, node: Node, depth: int = 0) -> bool:
    if any(_splits_a_wavefront(model, each) for each in _conditions(model, node)):
        return True
    function = model.function_at(node.start_byte)
    callers = model.all_callers(function) if function and depth < _DEEPEST_CALL else ()
    return any(_only_some_reach(theirs, call, depth + 1) for theirs, call in callers)


def _conditions(model: Model, node: Node) -> Iterator[Node]:
    """Those that send other threads to code in which they may still arrive."""
    arm, some_leave = node, b"arrive_and_drop" in model.source.words
    for parent in ancestors(node):
        condition = field(parent, "condition")
        if condition and arm != condition and (some_leave or parent.type not in LOOPS):
            yield condition
        for earlier in parent.named_children if parent.type == "compound_statement" else ():
            # An arm that leaves may run after the code that it skips. Only a call there can arrive.
            leaving = field(earlier, "consequence") if earlier.start_byte < arm.start_byte else None
            if leaving and jump_at_end(leaving) and any(map(called_name, walk(leaving))):
                yield from filter(None, [field(earlier, "condition")])
        arm = parent


def _splits_a_wavefront(model: Model, condition: Node) -> bool:
    """`threadIdx.x < 128` does not."""
    test = unparenthesized(condition)
    bound = model.value_of(field(test, "right")) if operator_of(test) in (b"<", b">=") else None
    left = field(test, "left")
    is_rank = left and (
        b"".join(text_of(left).split()) == b"threadIdx.x" or called_name(left) == b"thread_rank"
    )
    return bool(varies(model, test)) and not (
        is_rank and bound is not None and bound % _WIDEST_WAVEFRONT == 0
    )
