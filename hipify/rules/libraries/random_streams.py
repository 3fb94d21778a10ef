"""rocRAND seeds its generators differently, so the same seed gives other numbers.

Before: __device__ void seed(curandState* s) { curand_init(1, 0, 0, s); }
Reports: random-sequence
"""

from __future__ import annotations

from hipify.rewrite import Unit, forward

_SEEDING = (b"curand_init", b"curandCreateGenerator", b"curandCreateGeneratorHost")


@forward(*_SEEDING)
def warn_of_other_numbers(unit: Unit) -> None:
    for call in unit.calls(*_SEEDING):
        message = "the same seed may give other numbers than cuRAND's, with the same distribution"
        unit.report(call.name.start, "random-sequence", message)
