"""nvcc gives host code the device's special functions, and gives all code overloads of them for float."""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.syntax import Call
from hipify.rewrite import Unit, forward
from hipify.rules.language.signatures import signature_at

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
    if any(_may_run_on_host(unit, call) for call in _global_calls(unit, _DEVICE_ONLY)):
        unit.require("host_math.h")
    if any(_global_calls(unit, _OVERLOADED)):
        unit.require("float_overloads.h")


@forward(*_FROM_MATH_H)
def supply_math_header(unit: Unit) -> None:
    if not unit.is_compiled_by_nvcc or any(include.name == "math.h" for include in unit.source.includes):
        return
    if any(_may_run_on_host(unit, call) for call in _global_calls(unit, _FROM_MATH_H)):
        unit.require("global_math.h")


def _global_calls(unit: Unit, names: tuple[bytes, ...]) -> Iterator[Call]:
    source = unit.source
    for _, offset in source.find_all(frozenset(names)):
        qualifier = source.qualifier(offset)
        if source.is_member(offset) or (qualifier and qualifier.start < qualifier.end):
            continue
        call = unit.syntax.call(offset) if unit.is_open(offset) else None
        if call and not signature_at(source, call.name):
            yield call


def _may_run_on_host(unit: Unit, call: Call) -> bool:
    if unit.source.directive_at(call.opening):
        return True
    for block in unit.source.brackets.enclosing(call.opening):
        head = unit.code[slice(*block.head)]
        if block.kind == "function" and (b"__global__" in head or b"__device__" in head):
            return b"__host__" in head
    return True
