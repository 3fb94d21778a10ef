"""Launches stay as they are. Split chevrons are joined, and what a kernel cannot do on AMD is reported."""

from __future__ import annotations

import re

from hipify.cpp.launches import find_launches
from hipify.cpp.old_brackets import statement_start
from hipify.cpp.ranges import Ranges
from hipify.cpp.source import Source
from hipify.edits import Span
from hipify.rewrite import Phase, Unit, forward

_RUNTIME_CALL = rb"(cuda[A-Z]\w+)\s*\("
_UP_TO_A_BODY = rb"[^;{}()=]*+\([^;{}]*+\{"


@forward(phase=Phase.RENAME)
def keep_launches(unit: Unit) -> None:
    launches = find_launches(unit.source)
    bodies = Ranges(device_bodies(unit.source) if launches else ())
    for launch in launches:
        is_nested = launch.opening.start in bodies
        unit.count("<<<>>>", "" if is_nested else "<<<>>>", "runtime")
        if is_nested:
            unit.report(launch.opening.start, "device-launch", "HIP cannot launch a kernel from device code")
        for span, chevron in ((launch.opening, b"<"), (launch.closing, b">")):
            if span.end - span.start > 3 and unit.is_free(span.start):
                unit.replace(*span, chevron * 3 + kept_between(unit, span))
                unit.report(launch.opening.start, "joined-chevrons", "joined the chevrons of this launch")


def kept_between(unit: Unit, span: Span) -> bytes:
    """The comments and line ends among the punctuation of a launch."""
    kept = bytes(unit.text[at] for at in range(*span) if unit.code[at] not in b"<>(")
    return kept if kept.strip(b" \t") else b""


@forward(b"__global__", b"__device__", phase=Phase.CLAIM)
def report_device_runtime(unit: Unit) -> None:
    """CUDA's device runtime offers host calls inside kernels. Only kernels that launch others use it."""
    for body in Ranges(device_bodies(unit.source)):
        for match in re.compile(_RUNTIME_CALL).finditer(unit.source.body, *body):
            row = unit.names.get(match[1])
            if row and row.hip and row.library == "runtime" and row.kind == "function":
                _report_call(unit, match.start(), row.hip)


def _report_call(unit: Unit, offset: int, name: str) -> None:
    starts_a_word = not unit.source.word_at(offset - 1)
    if starts_a_word and unit.is_cudas(offset):
        unit.report(offset, "device-launch", f"HIP cannot call {name} from device code")


def device_bodies(source: Source) -> list[Span]:
    """The bodies of the functions and lambdas that only the GPU runs."""
    if device_bodies not in source.memo:
        marks = sorted(source.find(b"__global__") + source.find(b"__device__"))
        source.memo[device_bodies] = list(dict.fromkeys(filter(None, (_body(source, at) for at in marks))))
    return list(source.memo[device_bodies])


def _body(source: Source, mark: int) -> Span | None:
    body = source.body
    head = re.compile(_UP_TO_A_BODY).match(body, mark, mark + 4096)
    if not head or body[mark] == ord(" ") or b"__host__" in body[statement_start(body, mark) : head.end()]:
        return None
    block = source.brackets.block_at(head.end())
    return Span(block.start, block.end) if block else None
