"""A cuFFT plan is an `int`, and code may treat it as one. hipFFT's is a pointer."""

from __future__ import annotations

import re

from hipify.rewrite import Unit, forward

_MAKERS = (b"cufftCreate", b"cufftPlan1d", b"cufftPlan2d", b"cufftPlan3d", b"cufftPlanMany")
_DECLARED = rb"cufftHandle(?<!\wcufftHandle)\s+(\w+)"
_BESIDE_A_NUMBER = rb"\s*(?:(?:[=!]?=|[({])\s*-?\s*[1-9]|[<>]=?\s*-?\s*\d)"


@forward(b"cufftHandle", *_MAKERS)
def report_plans_as_integers(unit: Unit) -> None:
    plans = set(re.findall(_DECLARED, unit.code))
    integers = set(re.findall(rb"int(?<!\wint)\s+(\w+)\s*[;=,]", unit.code))
    for name, offset in unit.source.find_all(plans - integers):
        if re.compile(_BESIDE_A_NUMBER).match(unit.code, offset + len(name)):
            unit.report(offset, "plan-as-integer", "a hipFFT plan is a pointer, so 0 is its only number")
    for call in unit.calls(*_MAKERS):
        plan = unit.code[slice(*call.arguments[0])].lstrip(b"& ") if call.arguments else b""
        if plan in integers - plans:
            unit.report(call.arguments[0].start, "plan-as-integer", "a hipFFT plan does not fit in an int")
