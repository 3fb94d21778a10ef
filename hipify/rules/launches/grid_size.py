"""Report a launch with more threads along x than an AMD GPU can count.

Before: void f() { wipe<<<1u << 25, 256>>>(); }
Reports: grid-too-large
"""

from __future__ import annotations

from hipify.cpp.expressions import arguments_of
from hipify.cpp.flow import called_name, values_of
from hipify.cpp.nodes import Node
from hipify.rewrite import Unit, forward

_MOST_THREADS = (1 << 32) - 1
_LARGEST_BLOCK = 1024


@forward()
def report(unit: Unit) -> None:
    for launch in unit.source.launches:
        shape = unit.syntax.arguments(launch.opening.end, launch.closing.start)[:2]
        if len(shape) == 2 and not unit.branches.is_hip_only(shape[0].start):
            blocks = _along_x(unit, unit.syntax.node(*shape[0]))
            threads = (
                _along_x(unit, unit.syntax.node(*shape[1])) if blocks * _LARGEST_BLOCK > _MOST_THREADS else 1
            )
            if blocks * threads > _MOST_THREADS:
                message = f"{blocks * threads} threads along x are more than the {_MOST_THREADS} of AMD GPUs"
                unit.report(shape[0].start, "grid-too-large", message)


def _along_x(unit: Unit, size: Node | None, depth: int = 0) -> int:
    """1 if it is unknown."""
    if size is None or depth > 3:
        return 1
    if value := unit.model.value_of(size):
        return max(value, 1)
    if size.type in ("argument_list", "initializer_list") or called_name(size) == b"dim3":
        return _along_x(unit, next(iter(arguments_of(size) or size.named_children), None), depth + 1)
    given = list(values_of(unit.model, size))
    return _along_x(unit, given[0], depth + 1) if len(given) == 1 else 1
