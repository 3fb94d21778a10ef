"""Report barriers and warp calls that are meant to meet across the arms of a branch.

A wavefront runs one arm at a time, so they do not.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from hipify.cpp import old_brackets as brackets
from hipify.cpp.old_syntax import ancestors
from hipify.edits import Span
from hipify.rewrite import Phase, Unit, forward
from hipify.rules.warps.intrinsics import MASKED
from hipify.rules.warps.thread_dependence import ThreadDependence, Varies

if TYPE_CHECKING:
    from tree_sitter import Node

_BARRIERS = frozenset({b"__syncthreads", b"__syncthreads_and", b"__syncthreads_or", b"__syncthreads_count"})
_BLOCK_NAME = rb"\bthread_block\b[\s&]*(?:const\b[\s&]*)?(\w+)|(\w+)\s*=\s*[\w:]*this_thread_block\b"


@forward(*_BARRIERS, b"thread_block", b"this_thread_block", phase=Phase.CLAIM)
def report_barriers(unit: Unit) -> None:
    offsets = sorted([*(offset for _, offset in unit.source.find_all(_BARRIERS)), *_block_syncs(unit)])
    for offset in _in_rival_arms(unit, offsets, Varies.BY_WARP):
        message = "this barrier does not wait for threads of its wavefront that took the other branch"
        unit.report(offset, "divergent-barrier", message)


def _block_syncs(unit: Unit) -> Iterator[int]:
    """`block.sync()` and `sync(block)`."""
    if not unit.source.find(b"sync"):
        return
    blocks = set()
    for _, offset in unit.source.find_all({b"thread_block", b"this_thread_block"}):
        for declared, assigned in re.findall(_BLOCK_NAME, unit.code[max(0, offset - 60) : offset + 60]):
            blocks.add(declared or assigned)
    for offset in unit.source.find(b"sync"):
        owner = unit.source.token_before(unit.source.previous_end(offset) - 1)
        argument = unit.source.token_after(unit.source.next_offset(offset + len(b"sync")) + 1)
        if (owner if unit.source.is_member(offset) else argument) in blocks:
            yield offset


@forward(*MASKED, phase=Phase.CLAIM)
def report_warp_calls(unit: Unit) -> None:
    alike = defaultdict(list)
    for word, offset in unit.source.find_all(MASKED):
        call = unit.syntax.call(offset) if len(unit.source.find(word)) > 1 else None
        mask = unit.code[slice(*call.arguments[0])] if call and call.arguments else b""
        if call and b"activemask" not in mask:
            alike[word, mask].append(offset)
    for (word, _), offsets in alike.items():
        for offset in _in_rival_arms(unit, offsets, Varies.BY_LANE):
            message = f"this {word.decode()} does not meet the lanes that took the other branch"
            unit.report(offset, "divergent-warp-call", message)


def _in_rival_arms(unit: Unit, offsets: list[int], least: Varies) -> Iterator[int]:
    """Those of the sorted `offsets` that have another in a different arm of a thread-dependent branch."""
    if len(offsets) < 2:
        return
    dependence = cache(lambda function: ThreadDependence(unit.code[slice(*function)]))
    for offset in offsets:
        function = unit.old_syntax.function_span(offset) if _looks_like_an_arm(unit, offset) else None
        node = (
            unit.old_syntax.node(offset, whole_function=True) if function and unit.is_open(offset) else None
        )
        for condition, rival in _branches(unit, node) if node else ():
            has_partner = bisect_left(offsets, rival.start) < bisect_left(offsets, rival.end)
            if has_partner and dependence(function).of(condition) >= least:
                yield offset
                break


def _looks_like_an_arm(unit: Unit, offset: int) -> bool:
    """A cheap test that spares the parser: it follows `else`, `case` or `:`, or its block returns."""
    body = unit.source.body
    if re.search(rb"\b(?:else|case|default)\b|\?", body[brackets.statement_start(body, offset) : offset]):
        return True
    for block in unit.source.brackets.enclosing(offset):
        head = body[slice(*block.head)].lstrip()
        if head.startswith((b"else", b"switch")) or (head.startswith(b"if") and _returns(body, block.end)):
            return True
    return False


def _returns(code: bytes, end: int) -> bool:
    return re.search(rb"\breturn\b[^;]*;\s*\}\Z", code[max(0, end - 100) : end]) is not None


def _branches(unit: Unit, node: Node) -> Iterator[tuple[bytes, Span]]:
    """For each branch around `node`, its condition and the code that other threads run instead."""
    arm = node
    for parent in ancestors(node):
        is_case = arm.type == "case_statement" and parent.parent is not None
        branch = parent.parent if is_case and parent.parent else parent
        if condition := branch.child_by_field_name("condition"):
            text = unit.code[condition.start_byte : condition.end_byte]
            if is_case or arm == parent.child_by_field_name("alternative"):
                yield text, Span(condition.end_byte, arm.start_byte)
            elif parent.type == "if_statement" and parent.parent and _returns(unit.code, arm.end_byte):
                yield text, Span(parent.end_byte, parent.parent.end_byte)
        arm = parent
