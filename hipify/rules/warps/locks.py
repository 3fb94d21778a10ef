"""Make locks work between the lanes of a wavefront, where no lane can spin while another goes on.

Before: __device__ void add(int* lock, int* n) { while (atomicCAS(lock, 0, 1)); ++*n; atomicExch(lock, 0); }
After: hipify::in_turns([&] { while (atomicCAS(lock, 0, 1)); ++*n; atomicExch(lock, 0); });
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.flow import called_name
from hipify.cpp.locks import (
    TakesLock,
    critical_section,
    jumps_out_of,
    lock_taken_by,
    needs_other_threads,
    releases,
    statements_from,
    takes_lock,
    waits_alone,
)
from hipify.cpp.model import Model
from hipify.cpp.nodes import LOOPS, Node, ancestors, field, walk
from hipify.cpp.waits import loops_of, tried_locks, wait_of
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, reverse, survey
from hipify.rewrite.small_edits import NAMESPACE, mark, support_calls, unmark
from hipify.rewrite.waiting import TRY_WORDS, TriesLocks, keyword_of, lock_calls

_RECONVERGING = b"HIPIFY_RECONVERGING"
_IN_TURNS, _RESULT_IN_TURNS = b"in_turns", b"result_in_turns"
_CLOSING = b" });"


@survey(*TRY_WORDS)
def find_locks(model: Model) -> Iterator[Fact]:
    yield TriesLocks()
    for function in filter(None, (model.function_at(loop.start_byte) for loop in loops_of(model))):
        if function.declaration and takes_lock(model, function):
            yield TakesLock(function.name.decode(errors="replace"))


@forward()
def serialize(unit: Unit) -> None:
    if TriesLocks() not in unit.facts or not unit.is_compiled_by_nvcc:
        return
    calls = (unit.syntax.statement(offset) for offset in lock_calls(unit))
    for statement in sorted([*loops_of(unit.model), *calls], key=lambda each: each.start_byte):
        if (
            unit.is_open(keyword_of(statement))
            and unit.model.runs_on_device(statement.start_byte) is not False
        ):
            _serialize(unit, statement)


def _serialize(unit: Unit, statement: Node) -> None:
    model, body = unit.model, field(statement, "body")
    tries = tried_locks(model, statement) if body else []
    retries = [each for each in tries if releases(model, statement, each.location, each.node.end_byte)]
    if not (retries or lock_taken_by(model, statement) is not None) or waits_alone(model, statement):
        return
    if body and retries and not jumps_out_of(model, [body]):
        mark(unit, body.start_byte, _RECONVERGING, "locks.h")
        mended = [statement]
    elif retries:
        mended = _take_turns(unit, [statement])
    else:
        mended = _take_turns(unit, critical_section(model, statement))
    for each in mended:
        if each == statement or lock_taken_by(model, each) is not None:
            unit.report(
                keyword_of(each),
                "lock-serialized",
                "the lanes of a wavefront hold this lock one after another",
            )
            unit.claim(keyword_of(each))
    for inner in (each for each in walk(statement) if each.type in LOOPS) if mended and body else ():
        wait = wait_of(model, inner)
        if wait and any(wait.location == each.location for each in tries):
            unit.claim(
                keyword_of(inner)
            )  # It reads the lock until it is free, and no lane holds it meanwhile.
    if retries and not mended and not wait_of(model, statement):
        unit.report(
            keyword_of(statement), "spin-wait", "lanes that retry this lock can block the one that holds it"
        )


def _take_turns(unit: Unit, section: list[Node]) -> list[Node]:
    """Returns the statements that each lane now runs alone."""
    if not section or any(
        called_name(each) in (_IN_TURNS, _RESULT_IN_TURNS) for each in ancestors(section[0])
    ):
        return section
    source, opening = unit.source, NAMESPACE + _IN_TURNS + b"([&] { "
    if b"return" in jumps_out_of(unit.model, section):
        section, opening = statements_from(section[0]), _returning(unit, section[0])
    start, end = section[0].start_byte, section[-1].end_byte
    before = source.directive_at(source.previous_end(start) - 1)  # A macro's head, or the loop's pragma.
    if (
        not opening
        or source.directive_at(start)
        or (before and before.keyword == b"pragma")
        or source.conditionals.branch_at(start) is not source.conditionals.branch_at(end - 1)
        or jumps_out_of(unit.model, section) - {b"return"}
        or any(needs_other_threads(unit.model, each) for each in section)
    ):
        return []
    unit.wrap(start, end, opening, _CLOSING)
    unit.require("locks.h")
    return section


def _returning(unit: Unit, first: Node) -> bytes:
    """A `return` in the section has to leave the function too, so the section takes in all that follows."""
    function = unit.model.function_at(first.start_byte)
    results = unit.model.result_types(function) if function and function.body == first.parent else ()
    if len(results) != 1 or not (results[0].is_named(b"void", b"bool") or results[0].scalar):
        return b""
    if function is None or function.declarator is None or function.declarator.type != "function_declarator":
        return b""  # It returns a reference.
    name = _IN_TURNS if results[0].name == b"void" else _RESULT_IN_TURNS
    return b"return %s%s([&]() -> %s { " % (NAMESPACE, name, results[0].name)


@reverse(_RECONVERGING, _IN_TURNS, _RESULT_IN_TURNS)
def restore(unit: Unit) -> None:
    unmark(unit, _RECONVERGING)
    for call in (each for name in (_IN_TURNS, _RESULT_IN_TURNS) for each in support_calls(unit, name)):
        if unit.code.startswith(NAMESPACE, call.name.start) and unit.code.endswith(
            b"});", 0, call.closing + 2
        ):
            brace = unit.code.index(b"{", call.opening)
            start = unit.syntax.statement(call.name.start).start_byte
            is_returned = unit.source.token_before(call.name.start) == b"return"
            unit.replace(
                start if is_returned else call.name.start, brace + 1 + (unit.text[brace + 1] == 32), b""
            )
            unit.replace(call.closing - 1 - (unit.text[call.closing - 2] == 32), call.closing + 2, b"")
