"""A cuFFT plan is an `int`, and code may treat it as one. hipFFT's is a pointer."""

from __future__ import annotations

import re

from hipify.rules import Unit, forward

_MAKERS = (b"cufftCreate", b"cufftPlan1d", b"cufftPlan2d", b"cufftPlan3d", b"cufftPlanMany")
_DECLARED = rb"cufftHandle(?<!\wcufftHandle)\s+(\w+)"
_BESIDE_A_NUMBER = rb"\b%s\s*(?:(?:[=!]?=|[({])\s*-?\s*[1-9]|[<>]=?\s*-?\s*\d)"


@forward(b"cufftHandle", *_MAKERS)
def report_plans_as_integers(unit: Unit) -> None:
    plans = set(re.findall(_DECLARED, unit.code))
    integers = set(re.findall(rb"int(?<!\wint)\s+(\w+)\s*[;=,]", unit.code))
    names = b"(?:%s)" % b"|".join(sorted(plans - integers))
    for use in re.finditer(_BESIDE_A_NUMBER % names, unit.code) if plans - integers else ():
        unit.error(use.start(), "plan-as-integer", "a hipFFT plan is a pointer, so 0 is its only number")
    for call in unit.calls(*_MAKERS):
        plan = unit.code[slice(*call.arguments[0])].lstrip(b"& ") if call.arguments else b""
        if plan in integers - plans:
            unit.error(call.arguments[0].start, "plan-as-integer", "a hipFFT plan does not fit in an int")
