"""nvcc gives host code the device's special functions, and gives all code overloads of them for float.

Before: float inverse_length(float x) { return rsqrtf(x); }
After: host_math.h
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.rewrite import Unit, forward

_SPECIAL = b"rsqrt rcbrt sinpi cospi sincospi erfinv erfcinv erfcx normcdf normcdfinv".split()
_DEVICE_ONLY = (*_SPECIAL, *(name + b"f" for name in _SPECIAL))
_OVERLOADED = (*_SPECIAL, b"exp10", b"sincos")
# Outside namespace std only <math.h> declares these, and the float overloads. nvcc includes it; HIP does not.
_FROM_MATH_H = tuple(
    b"isnan isinf isfinite signbit sqrt cbrt exp exp2 log log2 log10 pow sin cos tan asin acos atan atan2"
    b" sinh cosh tanh fabs floor ceil round trunc fmod fmin fmax hypot modf erf erfc".split()
)


@forward(*_DEVICE_ONLY, *_OVERLOADED)
def supply_special_functions(unit: Unit) -> None:
    if not unit.is_compiled_by_nvcc:
        return
    if any(_may_run_on_host(unit, at) for at in _global_uses(unit, _DEVICE_ONLY)):
        unit.require("host_math.h")
    if list(_global_uses(unit, _OVERLOADED)):
        unit.require("float_overloads.h")


@forward(*_FROM_MATH_H)
def supply_math_header(unit: Unit) -> None:
    if not unit.is_compiled_by_nvcc or any(include.name == "math.h" for include in unit.source.includes):
        return
    if any(_may_run_on_host(unit, at) for at in _global_uses(unit, _FROM_MATH_H)):
        unit.require("global_math.h")


def _global_uses(unit: Unit, names: tuple[bytes, ...]) -> Iterator[int]:
    """A macro may supply the arguments, so a use need be no call."""
    source = unit.source
    for _, offset in source.find_all(frozenset(names)):
        if unit.is_open(offset) and source.may_be_global(offset):
            found = unit.model.lookup(offset)
            if all(each.kind == "function" and each.offset != offset for each in found):
                yield offset


def _may_run_on_host(unit: Unit, offset: int) -> bool:
    """Other files may use a macro."""
    return bool(unit.source.macro_body(offset)) or unit.model.runs_on_host(offset) is not False
