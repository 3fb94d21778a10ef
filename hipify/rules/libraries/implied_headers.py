"""Include what a CUDA header brought in and its counterpart does not, where a file relies on it.

Before:
    #include <cusparse.h>
    __half scale;
After: #include <hip/hip_fp16.h>
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from hipify.cpp.directives import Include
from hipify.cpp.model import Model
from hipify.facts import Fact, Includes
from hipify.rewrite import Phase, Unit, forward, survey
from hipify.rewrite.host_headers import supply_for_host
from hipify.tables.files import read_rows
from hipify.tables.headers import Header


@cache
def _implied() -> list[tuple[str, str, list[str]]]:
    return [(header, uses, others.split(",")) for header, uses, others in read_rows("implied.tsv", 3)]


def _key(include: Include) -> str:
    """The header's name, or its first folder."""
    return "".join(include.name.partition("/")[:2])


@survey(b"include")
def library_includes(model: Model) -> Iterator[Fact]:
    for include in model.source.includes:
        if include.name.startswith(("cu", "nccl", "mma")):
            yield Includes(_key(include))
        elif include.name.startswith("hip") and not model.source.conditionals.is_conditional(
            include.span.start
        ):
            yield Includes(include.name)


@forward(phase=Phase.CLAIM)
def include_implied_headers(unit: Unit) -> None:
    included = {_key(include): include for include in reversed(unit.source.includes)}
    in_view = {fact.header for fact in unit.facts if isinstance(fact, Includes)}
    for header, uses, others in _implied():
        row = unit.headers.get(header)
        if not row or header in included or in_view.isdisjoint(others):
            continue
        here = next((included[other] for other in others if other in included), None)
        if (here or in_view.isdisjoint((header, row.hip))) and _is_used(unit, uses):
            _add(unit, row, here)
            # What is added can imply a header further down the table.
            in_view.add(header)
            included.update({header: here} if here else {})


def _add(unit: Unit, row: Header, beside: Include | None) -> None:
    """Beside the include that implied it, it stands under the same conditions."""
    supply_for_host(unit, row.hip, beside)
    if beside is None:
        for macro in row.defines:
            unit.define(macro)
        unit.include(row.hip)
    else:
        source = unit.source
        lines = [f"#define {macro}" for macro in row.defines if macro.encode() not in source.words]
        text = b"".join(source.newline + line.encode() for line in [*lines, f"#include <{row.hip}>"])
        end = source.line_end(beside.directive.start)
        unit.insert(end - len(source.newline) if unit.text.endswith(source.newline, 0, end) else end, text)


def _is_used(unit: Unit, uses: str) -> bool:
    words = filter(re.compile(uses.encode()).fullmatch, unit.source.words)
    return any(not unit.is_own(at) for word in words for at in unit.source.find(word)[:1])
