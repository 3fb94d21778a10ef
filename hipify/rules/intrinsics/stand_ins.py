"""Bring in CUDA's results for device functions that keep their names, and that HIP computes otherwise.

Before: __global__ void term(double* out, float x) { *out = pow(x, 30) * jn(20, 1.0); }
After: device_math.h
"""

from __future__ import annotations

from hipify.facts import DeviceCode
from hipify.rewrite import Unit, forward

_IN_BOTH_WIDTHS = b"""expm1 log1p ilogb lrint llrint lround llround sinpi cospi sincospi normcdfinv j1 jn yn
    cyl_bessel_i1 scalbln tgamma norm rnorm""".split()
_HEADERS = {
    **{name + suffix: "device_math.h" for name in _IN_BOTH_WIDTHS for suffix in (b"", b"f")},
    **dict.fromkeys(b"pow j0 y0 y1 cyl_bessel_i0 __sad __log2f __powf __fdividef".split(), "device_math.h"),
    **dict.fromkeys((b"clock", b"clock64"), "clocks.h"),
}


@forward(*_HEADERS)
def supply_stand_ins(unit: Unit) -> None:
    for word, offset in unit.source.find_all(_HEADERS.keys()) if DeviceCode() in unit.facts else ():
        if unit.is_open(offset) and _may_reach_hip(unit, word, offset):
            unit.require(_HEADERS[word])


def _may_reach_hip(unit: Unit, word: bytes, offset: int) -> bool:
    """Other files may use a macro, and supply its arguments."""
    source, model = unit.source, unit.model
    if not source.may_be_global(offset) and source.tokens_before(offset, 2) != [b"std", b"::"]:
        return False
    if body := source.macro_body(offset):
        return source.token_after(offset + len(word)) == b"(" or unit.code[slice(*body)].strip() == word
    call = unit.syntax.call(offset)
    if not call or model.runs_on_device(offset) is False or model.file.declaration_at(offset):
        return False
    if word == b"pow" and len(call.arguments) == 2:
        base, exponent = (model.type_of(each) for each in call.arguments)
        is_other_base = base and base.scalar and not base.is_named(b"float")
        return not is_other_base and not (exponent and exponent.scalar and not exponent.is_integer)
    return word != b"norm" or len(call.arguments) == 2
