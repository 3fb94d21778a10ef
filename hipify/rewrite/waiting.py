"""What the rule that mends locks shares with the one that reports the waits which are left."""

from __future__ import annotations

from hipify.cpp.locks import TakesLock
from hipify.cpp.nodes import Node, child, field
from hipify.facts import Fact
from hipify.rewrite.unit import Unit

TRY_WORDS = (
    *(name + scope for name in (b"atomicCAS", b"atomicExch") for scope in (b"", b"_block", b"_system")),
    *(b"exchange", b"test_and_set", b"compare_exchange_weak", b"compare_exchange_strong"),
)


class TriesLocks(Fact, frozen=True):
    """It has a call with which a lock can be taken."""


def keyword_of(statement: Node) -> int:
    """Where a wait is reported and claimed: at `while` or `for`, or at the name of the function."""
    callee = field(child(statement, "call_expression"), "function")
    return (
        child(statement, "while") or field(callee, "field") or field(callee, "name") or statement
    ).start_byte


def lock_calls(unit: Unit) -> list[int]:
    """The names in calls that may go to a function which returns with a lock."""
    names = {fact.name.encode() for fact in unit.facts if isinstance(fact, TakesLock)}
    offsets = (offset for _, offset in unit.source.find_all(names) if unit.syntax.call(offset))
    return [offset for offset in offsets if not unit.model.file.declaration_at(offset)]
