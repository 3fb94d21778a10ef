"""Qualifiers of kernels and variables that HIP lacks, or reads differently.

Before: __global__ void __launch_bounds__(256, 4) k(const __grid_constant__ int n) {}
After: __launch_bounds__(256) k(const int n)
"""

from __future__ import annotations

from hipify.rewrite import Unit, forward
from hipify.rewrite.small_edits import delete, delete_with_space

_HINTS = (b"__grid_constant__", b"__inline_hint__", b"__nv_pure__", b"__device_builtin__")
_HINTS_WITH_ARGUMENTS = (b"__maxnreg__", b"__local_maxnreg__")
_CLUSTERS = (b"__cluster_dims__", b"__block_size__")


def _uses(unit: Unit, *words: bytes) -> list[int]:
    """Not where a project defines or tests the name, to stand in for it under other compilers."""
    source = unit.source
    found = (offset for word in words for offset in source.find(word) if unit.is_open(offset))
    return list(filter(source.is_code, found))


@forward(*_HINTS, *_HINTS_WITH_ARGUMENTS)
def drop_hints(unit: Unit) -> None:
    for offset in _uses(unit, *_HINTS, *_HINTS_WITH_ARGUMENTS):
        word = unit.source.word_at(offset)
        call = unit.syntax.call(offset) if word in _HINTS_WITH_ARGUMENTS else None
        unit.report(offset, "qualifier-dropped", f"dropped {word.decode()}, which HIP lacks")
        delete_with_space(unit, offset, call.closing + 1 if call else offset + len(word))


@forward(b"__builtin_align__")
def respell_alignment(unit: Unit) -> None:
    for offset in _uses(unit, b"__builtin_align__"):
        unit.rename(offset, b"__align__")


@forward(b"__launch_bounds__")
def keep_first_launch_bound(unit: Unit) -> None:
    for offset in _uses(unit, b"__launch_bounds__"):
        call = unit.syntax.call(offset)
        if call and len(call.arguments) > 1:
            message = "dropped the bounds after the first: HIP would count wavefronts, not blocks"
            unit.report(offset, "launch-bounds-dropped", message)
            delete(unit, call.arguments[0].end, call.closing)
        elif call and b"__VA_ARGS__" in unit.code[call.opening : call.closing]:
            message = "a second bound passed through this macro would count wavefronts in HIP, not blocks"
            unit.report(offset, "launch-bounds-dropped", message)


@forward(*_CLUSTERS)
def report_clusters(unit: Unit) -> None:
    for offset in _uses(unit, *_CLUSTERS):
        word = unit.source.word_at(offset).decode()
        unit.count(word, "", "device")
        message = (
            f"{word} needs thread block clusters, which AMD GPUs lack: use global memory and a second launch"
        )
        unit.report(offset, "cluster-unsupported", message)
        unit.claim(offset)
