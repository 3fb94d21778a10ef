"""Where a lock is held, and whether other threads of a block compete in a wait."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from hipify.cpp.flow import JUMPS, called_name
from hipify.cpp.functions import Function
from hipify.cpp.model import Model
from hipify.cpp.nodes import LOOPS, Node, ancestors, child, declared_name, field, text_of, walk
from hipify.cpp.threads import sole_thread
from hipify.cpp.waits import accesses, names_in, target_of, wait_of
from hipify.facts import Fact

_DEEPEST_CALL = 3
_COLLECTIVES = (
    *(b"__syncthreads", b"__syncwarp", b"__shfl", b"__ballot", b"__any", b"__all", b"__match_", b"__reduce_"),
    *(b"__activemask", b"sync", b"shfl", b"ballot", b"coalesced_threads"),
)
_JUMP_WORDS = frozenset({b"return", b"break", b"continue", b"goto"})


class TakesLock(Fact, frozen=True):
    """A function of this name waits for a lock, and returns with it."""

    name: str


def releases(model: Model, code: Node, location: bytes, after: int = 0) -> bool:
    found = (each for each in accesses(model, code) if each.node.start_byte >= after)
    return any(each.kind == "update" and each.location == location for each in found)


def lock_taken_by(model: Model, statement: Node) -> bytes | None:
    """The lock that a loop, or a call of a function with such a loop, waits for and goes on holding."""
    call = child(statement, "call_expression") if statement.type == "expression_statement" else None
    if statement.type in LOOPS:
        wait = wait_of(model, statement)
        location = wait.location if wait and wait.is_lock else None
    elif call and any(takes_lock(model.for_file(each.file), each) for each in model.callees(call)):
        location = next(
            (each.location for each in accesses(model, call) if each.kind in ("swap", "compare")), None
        )
    else:
        return None
    return None if location is None or releases(model, statement, location) else location


def takes_lock(model: Model, function: Function) -> bool:
    """A constructor is left out, since no statement calls it."""
    body = function.body if field(function.node, "type") else None
    locks = (lock_taken_by(model, each) for each in body.named_children if each.type in LOOPS) if body else ()
    return any(body and lock is not None and not releases(model, body, lock) for lock in locks)


def critical_section(model: Model, first: Node) -> list[Node]:
    """The statements from one that takes a lock to the release of all locks, if one block holds them.

    It goes on to the last use of what it declares.
    """
    held, declared = Counter[bytes](), set[bytes]()
    rest = statements_from(first)
    for index, statement in enumerate(rest):
        if (lock := lock_taken_by(model, statement)) is not None:
            held[lock] += 1
        elif statement.type == "expression_statement":
            held -= Counter(each for each in held if releases(model, statement, each))
        declared.update(
            text_of(declared_name(each)) for each in statement.children_by_field_name("declarator")
        )
        if not held and all(declared.isdisjoint(names_in(each)) for each in rest[index + 1 :]):
            return rest[: index + 1]
    return []


def statements_from(first: Node) -> list[Node]:
    """It and those that follow in its block."""
    block = (
        first.parent.named_children if first.parent and first.parent.type == "compound_statement" else [first]
    )
    return block[block.index(first) :]


def jumps_out_of(model: Model, statements: Sequence[Node]) -> set[bytes]:
    """The keywords by which control may leave them. One in a macro counts as a `goto`."""
    found = set()
    for node in (node for each in statements for node in walk(each)):
        if node.type in JUMPS and (
            (target := target_of(node)) is None or target.start_byte < statements[0].start_byte
        ):
            found.add(text_of(node.children[0]))
        macros = (
            model.preprocessor.definitions(text_of(node), node.start_byte)
            if node.type == "identifier"
            else ()
        )
        if node.type == "labeled_statement" or any(_JUMP_WORDS.intersection(each.body) for each in macros):
            found.add(b"goto")
    return found


def needs_other_threads(model: Model, code: Node, depth: int = 0) -> bool:
    """It has a barrier or a warp call, also behind a call or a macro."""
    for call in filter(called_name, walk(code)):
        expansions = model.preprocessor.expansions(text_of(call), call.start_byte)
        if any(word.startswith(_COLLECTIVES) for words in expansions for word in words):
            return True
        callees = model.callees(call) if depth < _DEEPEST_CALL else ()
        if any(
            each.body and needs_other_threads(model.for_file(each.file), each.body, depth + 1)
            for each in callees
        ):
            return True
    return False


def waits_alone(model: Model, wait: Node, awaited: bytes | None = None, depth: int = 0) -> bool:
    """One thread of a block waits, and no other thread of it is seen to write what is `awaited`."""
    function = model.function_at(wait.start_byte)
    if function is None:
        return False
    if (thread := sole_thread(model, wait)) is not None:
        writes = _rival_writes(model, function, wait, awaited) if awaited else ()
        return all(sole_thread(model, each) == thread for each in writes)
    calls = list(model.all_callers(function)) if function.declaration and depth < _DEEPEST_CALL else []
    return bool(calls) and all(
        _launches_one_thread(caller, call)
        or waits_alone(caller, call, awaited and _polled(caller, call), depth + 1)
        for caller, call in calls
    )


def _polled(model: Model, call: Node) -> bytes | None:
    return next((each.location for each in accesses(model, call) if each.kind == "load"), None)


def _launches_one_thread(model: Model, call: Node) -> bool:
    shape = child(call, "kernel_call_syntax")
    return shape is not None and shape.named_child_count > 1 and model.value_of(shape.named_children[1]) == 1


def _rival_writes(model: Model, function: Function, wait: Node, location: bytes) -> Iterator[Node]:
    """Those in other arms of the branches around it, and those after it up to the next barrier."""
    start = min(
        each.start_byte for each in (wait, *ancestors(wait)) if each == wait or each.type == "if_statement"
    )
    end = next(
        (at for at in model.source.find(b"__syncthreads") if at > wait.end_byte), function.node.end_byte
    )
    for kind, written, node in accesses(model, function.node):
        if kind != "load" and written == location and start <= node.start_byte < end:
            yield node
