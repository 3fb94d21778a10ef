"""With relaxed constexpr, nvcc lets device code deduce a std::array's arguments and call its `at`.

Before: __device__ int pick(std::array<int, 2> pair, int i) { return pair.at(i); }
After: array_on_device.h
"""

from __future__ import annotations

from hipify.cpp.nodes import field
from hipify.rewrite import Unit, forward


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
