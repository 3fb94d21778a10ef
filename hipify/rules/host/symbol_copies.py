"""ROCm refuses `hipMemcpyDefault` in a copy to or from a device variable, and then copies nothing.

Before: void set(int* v) { cudaMemcpyToSymbol(limit, v, 4, 0, cudaMemcpyDefault); }
After: 0, hipify_to_symbol(hipMemcpyDefault));
"""

from __future__ import annotations

from hipify.rewrite import Phase, Unit, forward, reverse
from hipify.rewrite.small_edits import support_calls, unwrap

_WRAPPERS = {
    b"cudaMemcpy%sSymbol%s" % (way, form): b"hipify_%s_symbol" % way.lower()
    for way in (b"To", b"From")
    for form in (b"", b"Async")
}
_KIND = 4
_ACCEPTED = (b"cudaMemcpyHostToDevice", b"cudaMemcpyDeviceToHost", b"cudaMemcpyDeviceToDevice")


@forward(*_WRAPPERS, phase=Phase.CLAIM)
def state_the_direction(unit: Unit) -> None:
    for name, wrapper in _WRAPPERS.items():
        for kind in (each for call in unit.calls(name) for each in call.arguments[_KIND : _KIND + 1]):
            if not unit.code.endswith((*_ACCEPTED, b"__VA_ARGS__", b"..."), *kind):
                unit.wrap(*kind, wrapper + b"(", b")")
                unit.require("symbol_copies.h")


@reverse(*_WRAPPERS.values())
def restore_kinds(unit: Unit) -> None:
    for wrapper in set(_WRAPPERS.values()):
        for call in support_calls(unit, wrapper):
            unwrap(unit, call)
