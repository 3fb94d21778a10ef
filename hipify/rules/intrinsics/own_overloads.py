"""Keep a project's overloads of atomics and intrinsics beside those that HIP has and CUDA lacks.

Before: __device__ float atomicMax(float* p, float v) { return 0; }
After: float HIPIFY_PREFERRED atomicMax(
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from hipify.cpp.functions import Function
from hipify.cpp.model import Model
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, survey
from hipify.rewrite.preferring import PREFERRED

_OPERATIONS = b"Add Sub Min Max Exch CAS And Or Xor".split()
# Projects write the rest for the GPUs on which CUDA has no half or bfloat16 arithmetic.
_NAMES = frozenset(
    [b"atomic" + operation + scope for operation in _OPERATIONS for scope in (b"", b"_system")]
    + b"""__ldg __ldca __ldcg __ldcs __habs __habs2 __hadd __hadd2 __hdiv __h2div __hfma __hfma2 __hmax
    __hmax2 __hmin __hmin2 __hmul __hmul2 __hneg __hneg2 __hsub __hsub2 hexp h2exp __low2float __high2float
    __bfloat1622float2 __bfloat162bfloat162 __float22bfloat162_rn""".split()
)


class DefinesOverload(Fact, frozen=True):
    is_project_wide: ClassVar[bool] = True
    name: str


def _overloads(model: Model) -> Iterator[tuple[bytes, int, Function]]:
    """The plain functions outside classes that can collide with HIP's, which has no atomics on vectors."""
    for word in sorted(model.source.words & _NAMES):
        for declaration in model.file.declarations(word):
            function = model.function_of(declaration) if declaration.kind == "function" else None
            if function is None or declaration.owner or function.template_parameters:
                continue
            types = [each.innermost for types in model.parameter_types(function) for each in types]
            if not (
                word.startswith(b"atomic") and any(each.vector or b"omplex" in each.name for each in types)
            ):
                yield word, declaration.offset, function


@survey(*_NAMES)
def defined_overloads(model: Model) -> Iterator[Fact]:
    return (DefinesOverload(word.decode()) for word, _, function in _overloads(model) if function.body)


@forward(*_NAMES)
def prefer_own_overloads(unit: Unit) -> None:
    for word, offset, _ in _overloads(unit.model):
        # A prototype that nothing defines repeats CUDA's, as for an editor, and must stay the same function.
        is_own = DefinesOverload(word.decode()) in unit.facts
        is_marked = unit.source.token_before(offset) == PREFERRED
        if is_own and not is_marked and unit.is_open(offset) and not unit.is_dead(offset):
            unit.insert(offset, PREFERRED + b" ")
            unit.require("preferred.h")
            unit.report(offset, "own-overload", f"the project's {word.decode()} now wins over HIP's")


@forward(b"__device__")
def report_own_intrinsics(unit: Unit) -> None:
    """The renaming leaves a name alone once the project declares it, whatever the types of a call."""
    for word in unit.source.present(unit.names.words):
        row = unit.names.get(word) if word.startswith(b"__") else None
        if not row or not row.support.startswith(("half_", "simd", "conversion", "rounding", "integer")):
            continue
        for declaration in unit.model.file.declarations(word):
            offset = declaration.offset
            if (
                declaration.kind == "function"
                and declaration in unit.own.declarations(word)
                and not declaration.scope
                and unit.is_open(offset)
            ):
                message = (
                    f"{row.cuda} is the project's own here, so no call of it gets CUDA's meaning supplied"
                )
                unit.report(offset, "own-intrinsic", message)
