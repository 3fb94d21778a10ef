"""A cuFFT plan is an `int`, and code may treat it as one. hipFFT's is a pointer.

Before: void f() { int plan; cufftCreate(&plan); }
Reports: plan-as-integer
"""

from __future__ import annotations

from hipify.rewrite import Unit, forward
from hipify.rewrite.numbers import numbers_beside

_MAKERS = (b"cufftCreate", b"cufftPlan1d", b"cufftPlan2d", b"cufftPlan3d", b"cufftPlanMany")


@forward()
def report_plans_as_integers(unit: Unit) -> None:
    if not unit.sees("cufft") and unit.source.words.isdisjoint((b"cufftHandle", *_MAKERS)):
        return
    for number, other, operator in numbers_beside(unit, [b"cufftHandle"]):
        # Outside macros, such a number gets a cast.
        is_taken = operator in (b"=", b"==", b"!=") and not (
            number and unit.source.macro_body(other.start_byte)
        )
        if not is_taken and any(each.is_named(b"cufftHandle") for each in unit.model.types_of(other)):
            unit.report(
                other.start_byte,
                "plan-as-integer",
                "a hipFFT plan is a pointer, and cannot stand beside this number",
            )
    for call in unit.calls(*_MAKERS):
        if call.arguments and any(
            each.innermost.is_integer for each in unit.model.types_of(call.arguments[0])
        ):
            unit.report(call.arguments[0].start, "plan-as-integer", "a hipFFT plan does not fit in an int")
