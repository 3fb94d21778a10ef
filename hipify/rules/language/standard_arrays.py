"""With relaxed constexpr, nvcc lets device code deduce a std::array's arguments and call its `at`.

Before: __device__ int pick(std::array<int, 2> pair, int i) { return pair.at(i); }
After: array_on_device.h

Before (pick.cuh): __device__ int pick(std::array<int, 2> pair, int i) { return pair.at(i); }
Before: #include "pick.cuh"
After: array_on_device.h
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.model import Model
from hipify.cpp.nodes import field
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, survey


class NamesArray(Fact, frozen=True):
    pass


class HeaderCallsAt(Fact, frozen=True):
    """A header calls some object's `at` in what may be device code."""


@survey(b"array", b"at")
def find_arrays(model: Model) -> Iterator[Fact]:
    source = model.source
    if any(source.tokens_before(offset, 2) == [b"std", b"::"] for offset in source.find(b"array")):
        yield NamesArray()
    may_be_for_device = source.suffix == ".cuh" or b"__device__" in source.words
    calls = (
        filter(source.is_member, source.find(b"at")) if may_be_for_device and source.suffix != ".cu" else ()
    )
    if any(model.runs_on_device(offset) is not False for offset in calls):
        yield HeaderCallsAt()


@forward()
def supply_ahead_of_headers(unit: Unit) -> None:
    """In the header itself it would come too late, since the runtime's header includes <array>."""
    if unit.source.suffix == ".cu" and {NamesArray(), HeaderCallsAt()} <= unit.facts:
        unit.require("array_on_device.h")


@forward(b"array", b"at")
def supply_array(unit: Unit) -> None:
    source, model = unit.source, unit.model
    for word, offset in source.find_all({b"array", b"at"}) if unit.is_compiled_by_nvcc else ():
        if word == b"at":
            access = unit.syntax.enclosing(offset)[:2][-1] if source.is_member(offset) else None
            is_needed = any(each.base == b"array" for each in model.types_of(field(access, "argument")))
        else:
            scope = source.qualifier(offset)
            is_needed = (
                bool(scope and unit.code[slice(*scope)] == b"std") and source.token_after(offset + 5) != b"<"
            )
        if is_needed and unit.is_open(offset) and model.runs_on_device(offset) is not False:
            unit.require("array_on_device.h")
