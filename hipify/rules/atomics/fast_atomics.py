"""Under `--atomics=fast`, make a floating-point add whose result is discarded a non-returning one."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.cpp import old_brackets as brackets
from hipify.cpp.source import Source
from hipify.cpp.syntax import Call
from hipify.rewrite import Unit, forward, old_survey, reverse
from hipify.rules.atomics.declared_types import declared_type
from hipify.rules.intrinsics.helpers import helper_names

_HELPER = b"atomic_add_no_return"
_FINE_GRAINED = "project:fine-grained-memory"
_MANAGED = (b"cudaMallocManaged", b"cuMemAllocManaged", b"__managed__", b"universal_vector")
_PINNED = (b"cudaHostAlloc", b"cudaMallocHost", b"cudaHostRegister")
_PINNED_BY_DRIVER = (b"cuMemHostAlloc", b"cuMemAllocHost", b"cuMemHostRegister")
_REACH = 4096


@old_survey(*_MANAGED, *_PINNED, *_PINNED_BY_DRIVER)
def fine_grained_memory(source: Source) -> Iterator[str]:
    yield _FINE_GRAINED


@forward(b"atomicAdd")
def drop_unused_results(unit: Unit) -> None:
    for call in unit.calls(b"atomicAdd"):
        start = call.name.start
        if len(call.arguments) != 2 or not _may_gain(unit, call) or not _is_discarded(unit, call):
            continue
        if unit.settings.atomics != "fast":
            message = "if this adds floating-point values in global memory, --atomics=fast avoids a loop"
            unit.report(start, "fast-atomic-possible", message)
            continue
        unit.rename(start, b"hipify::" + _HELPER)
        unit.require("atomic_fast.h")
        unit.count("atomicAdd", f"hipify::{_HELPER.decode()}", "atomics")
        unit.report(start, "fast-atomic", "this add now takes the non-returning hardware form")
        if _FINE_GRAINED in unit.tags:
            message = "the project uses managed or pinned memory, where this add can be lost"
            unit.report(start, "fast-atomic-memory", message)


@reverse(_HELPER)
def restore_atomic_add(unit: Unit) -> None:
    for span in helper_names(unit, _HELPER):
        unit.replace(*span, b"atomicAdd")


def _may_gain(unit: Unit, call: Call) -> bool:
    """Integer adds, and adds to shared memory, take the best form by themselves."""
    target = declared_type(unit, call.arguments[0])
    if target.is_shared or target.is_integer:
        return False
    # The helper passes other types on to atomicAdd, but cannot see the project's overloads.
    has_overloads = unit.own.is_overloaded(b"atomicAdd")
    return target.is_real or not (has_overloads or re.search(rb"half|bfloat|float[24]", target.name))


def _is_discarded(unit: Unit, call: Call) -> bool:
    source, start, end = unit.source, call.name.start, call.closing + 1
    macro = unit.old_syntax.macro_body(start)
    code, floor = (unit.code, macro.start) if macro else (source.body, max(0, start - _REACH))
    after = code[end : min(end + _REACH, macro.end) if macro else end + _REACH]
    if not re.match(rb"\s*;", after) or not _starts_a_statement(code, floor, start):
        return False
    # The last statement of `({ ... })` is its value.
    if last := re.match(rb"[\s;]*(\})\s*\)", after):
        opening = _opening(code, floor, end + last.start(1))
        if opening is None or code[floor:opening].rstrip().endswith(b"("):
            return False
    if source.token_before(start) == b"else":
        return True  # The region that is parsed would start with the `else`, without its `if`.
    node = unit.old_syntax.node(start, end)
    parent = node.parent if node else None
    if parent and parent.type == "cast_expression":
        parent = parent.parent
    return parent is not None and parent.type == "expression_statement"


def _starts_a_statement(code: bytes, floor: int, offset: int) -> bool:
    """Not at the start of a macro's body, nor after a macro: either may stand for `x =`."""
    before = re.sub(rb"\(\s*void\s*\)\Z", b"", code[floor:offset].rstrip()).rstrip()
    if before.endswith(b")"):
        opening = _opening(code, floor, floor + len(before) - 1)
        return bool(
            opening and re.search(rb"\b(?:if|for|while|constexpr)\Z", code[floor:opening].rstrip()[-12:])
        )
    return bool(re.search(rb"(?:[;{}]|[^:]:|\belse|\bdo)\Z", before[-6:]))


def _opening(code: bytes, floor: int, closing: int) -> int | None:
    mirrored = code[floor : closing + 1][::-1].translate(bytes.maketrans(b"()[]{}", b")(][}{"))
    distance = brackets.closing(mirrored, 0)
    return None if distance is None else closing - distance
