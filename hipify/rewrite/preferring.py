"""Mark a function of the project so that it wins over one of HIP's with the same parameters."""

from __future__ import annotations

from hipify.cpp.functions import Function
from hipify.rewrite.small_edits import mark
from hipify.rewrite.unit import Unit

PREFERRED = b"HIPIFY_PREFERRED"


def is_preferred(function: Function) -> bool:
    return PREFERRED in function.specifiers


def prefer(unit: Unit, function: Function) -> None:
    """For one declaration in this file. Each of the function's declarations needs the mark."""
    name = function.written_name
    if name and not is_preferred(function) and unit.is_open(name.start_byte):
        mark(unit, name.start_byte, PREFERRED, "preferred.h")
        written = function.name.decode(errors="replace")
        unit.report(name.start_byte, "own-overload-preferred", f"this {written} wins over HIP's")
