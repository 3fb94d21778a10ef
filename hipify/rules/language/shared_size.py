"""Report kernels that need more shared memory than an AMD GPU gives a block."""

from __future__ import annotations

import re
from collections import Counter
from math import prod

from hipify.cpp.launches import find_launches
from hipify.rewrite import Unit, forward
from hipify.rules.language.constants import constant_value, size_of
from hipify.rules.language.shared_variables import shared_declarations

_LIMIT = 64 * 1024


@forward(b"__shared__")
def report_static_size(unit: Unit) -> None:
    totals: Counter[tuple[object, object]] = Counter()
    for match in shared_declarations(unit):
        if not (element := size_of(match["type"])) or not match["sizes"] or b"[]" in match["sizes"]:
            continue
        size = element * prod(
            constant_value(unit.source, n) or 0 for n in re.findall(rb"\[(.*?)\]", match["sizes"])
        )
        place = (
            unit.source.brackets.function_at(match.start()),
            unit.source.conditionals.branch_at(match.start()),
        )
        totals[place] = size + totals[place] * (place[0] is not None)
        _check_size(unit, match.start(), totals[place])


@forward(b"cudaFuncAttributeMaxDynamicSharedMemorySize", b"CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES")
def report_requested_size(unit: Unit) -> None:
    for call in unit.calls(b"cudaFuncSetAttribute", b"cuFuncSetAttribute"):
        if len(call.arguments) == 3 and b"dynamic" in unit.code[slice(*call.arguments[1])].lower():
            size = constant_value(unit.source, unit.code[slice(*call.arguments[2])])
            if size is None:
                message = f"this fails on AMD GPUs if it asks for more than {_LIMIT} bytes of shared memory"
                unit.suspect(call.name.start, "shared-memory-too-large", message)
            _check_size(unit, call.name.start, size or 0)
    for launch in find_launches(unit.source):
        for span in unit.syntax.arguments(launch.opening.end, launch.closing.start)[2:3]:
            _check_size(unit, span.start, constant_value(unit.source, unit.code[slice(*span)]) or 0)


def _check_size(unit: Unit, offset: int, size: int) -> None:
    if size > _LIMIT:
        message = f"{size} bytes of shared memory are more than the {_LIMIT} that a block has on AMD GPUs"
        unit.report(offset, "shared-memory-too-large", message)
