"""Launches stay as they are. Split chevrons are joined, and what a kernel cannot do on AMD is reported."""

from __future__ import annotations

from hipify.model import Span
from hipify.rules.rule import Stage, forward
from hipify.rules.unit import Unit
from hipify.source.launches import find_launches


@forward(stage=Stage.NAMES)
def keep_launches(unit: Unit) -> None:
    for launch in find_launches(unit.source):
        is_nested = runs_only_on_device(unit, launch.opening.start)
        unit.count("<<<>>>", "" if is_nested else "<<<>>>", "runtime")
        if is_nested:
            unit.error(launch.opening.start, "device-launch", "HIP cannot launch a kernel from device code")
        for span, chevron in ((launch.opening, b"<"), (launch.closing, b">")):
            if span.end - span.start > 3 and unit.is_free(span.start):
                unit.replace(*span, chevron * 3 + kept_between(unit, span))
                unit.note(launch.opening.start, "joined-chevrons", "joined the chevrons of this launch")


def kept_between(unit: Unit, span: Span) -> bytes:
    """The comments and line ends among the punctuation of a launch."""
    kept = bytes(unit.text[at] for at in range(*span) if unit.code[at] not in b"<>(")
    return kept if kept.strip(b" \t") else b""


@forward(b"__global__", b"__device__", stage=Stage.EARLY)
def report_device_runtime(unit: Unit) -> None:
    """CUDA's device runtime offers host calls inside kernels. Only kernels that launch others use it."""
    for word in unit.source.words & unit.names.words:
        row = unit.names.get(word)
        if row and row.library == "runtime" and row.kind == "function" and word.startswith(b"cuda"):
            for offset in unit.source.find(word):
                if (
                    runs_only_on_device(unit, offset)
                    and row.hip
                    and unit.is_open(offset)
                    and not unit.is_own(offset)
                ):
                    unit.error(offset, "device-launch", f"HIP cannot call {row.hip} from device code")


def runs_only_on_device(unit: Unit, offset: int) -> bool:
    if unit.source.directive_at(offset):
        return False
    block = unit.source.brackets.block_at(offset)
    while block:
        head = unit.source.body[slice(*block.head)]
        if b"__global__" in head or b"__device__" in head:
            return b"__host__" not in head and block.kind == "function"
        block = block.parent
    return False
