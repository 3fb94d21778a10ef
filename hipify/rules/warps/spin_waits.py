"""Report loops in device code that wait for another thread, which can hang inside a wavefront."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from hipify.cpp import old_brackets as brackets
from hipify.cpp.source import Source
from hipify.facts import DeviceCode
from hipify.rewrite import Unit, forward, old_survey

_REACH = 400
_LOCK = (
    rb"\batomicExch\w*\s*\(|\.(?:exchange|test_and_set)\s*\("
    rb"|\batomicCAS\w*\s*\((?:[^,()]|\((?:[^()]|\([^()]*\))*\))+,\s*(?:-?\d\w*|false|[A-Z_]+)\s*,"
)
_POLL = (
    rb"\bvolatile\b|(?:\.|->)load\s*\(|\b__ld(?:cv|cg)\s*\(|\b(?:ld|load)_?(?:acquire|volatile|relaxed)\w*\s*\("
    rb"|\batomic(?:Add|Or|CAS|Max)\w*\s*\([^;]*?,\s*0[uUlL]*\s*\)"
)
_IDLING = rb"\b(?:__nanosleep|__threadfence\w*)\s*\([^;]*\)|\bcontinue\b|[\s{};]"
_VOLATILE_NAME = rb"volatile\b[\w\s*&:<>]{0,80}?(\w+)\s*[;,=)\[]"


class Loop(NamedTuple):
    keyword: int
    condition: bytes
    body: bytes


@old_survey(b"volatile")
def volatile_names(source: Source) -> Iterator[str]:
    pattern = re.compile(_VOLATILE_NAME)
    for offset in source.find(b"volatile"):
        if match := pattern.match(source.code, offset):
            yield f"volatile:{match[1].decode()}"


@forward(b"while")
def report(unit: Unit) -> None:
    if DeviceCode() not in unit.facts:
        return
    for loop in _loops(unit.source):
        if _waits(loop, unit.tags) and unit.is_open(loop.keyword) and _may_run_on_device(unit, loop):
            message = "this wait never ends if the thread that it waits for is in the same wavefront"
            unit.report(loop.keyword, "spin-wait", message)


def _loops(source: Source) -> Iterator[Loop]:
    """The `while` and `do` loops. Only the start of a long body is given."""
    code = source.code
    for keyword in source.find(b"while"):
        opening = source.next_offset(keyword + len(b"while"))
        near = code[opening : opening + _REACH]
        closing = brackets.closing(near, 0) if near[:1] == b"(" else None
        if closing is None:
            continue
        rest = near[closing + 1 :].lstrip()
        if rest[:1] == b"{":
            body = rest[: brackets.closing(rest, 0)]
        else:
            body = rest.partition(b";")[0] or _body_of_do(source, keyword)
        yield Loop(keyword, near[: closing + 1], body)


def _body_of_do(source: Source, keyword: int) -> bytes:
    before = source.code[max(0, keyword - _REACH) : keyword]
    match = re.search(rb"\bdo\b\s*(\{(?:[^{}]|\{[^{}]*\})*\}|[^;{}]*;)\s*\Z", before)
    return match[1] if match else b""


def _waits(loop: Loop, tags: Set[str]) -> bool:
    """It tries a lock, or does nothing but read what another thread may change."""
    if re.search(_LOCK, loop.condition):
        return True
    work = [re.sub(_IDLING, b"", statement) for statement in loop.body.split(b";")]
    work = [statement for statement in work if statement]
    if len(work) > 1 or (work and not re.fullmatch(rb"\w+=[^=]+", work[0])):
        return False
    read = loop.body.partition(b"=")[2] if work else loop.condition
    if work and not re.search(rb"\b%s\b" % work[0].partition(b"=")[0], loop.condition):
        read = loop.condition
    if re.search(rb"\+\+|--", loop.condition + loop.body) or b"compare_exchange" in loop.condition:
        return False
    names = re.findall(rb"[A-Za-z_]\w*", read)
    if work and work[0].partition(b"=")[0] in names:
        return False  # It follows a chain, as in `node = parent[node]`.
    return bool(re.search(_POLL + b"|" + _LOCK, read)) or any(f"volatile:{n.decode()}" in tags for n in names)


def _may_run_on_device(unit: Unit, loop: Loop) -> bool:
    return unit.in_device_code(loop.keyword) or bool(re.search(rb"\batomic[A-Z]", loop.condition + loop.body))
