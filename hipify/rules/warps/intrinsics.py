"""Shuffles, votes, matches and reductions: `__shfl_sync` becomes `hipify_shfl_sync`.

A project's own overloads and macros of these names are renamed with the calls, so each call still
finds the function that it found in CUDA.

Before: #define SHUFFLE(how, v) __shfl_##how##_sync(~0u, v, 1)
After: hipify_shfl_##how##_sync(~0u, v, 1)
"""

from __future__ import annotations

from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.warp_calls import ALSO_PLAIN_NAMES, INTRINSICS, PASTED, intrinsic_uses, our_name

_RENAMED = {our_name(word): word for word in INTRINSICS | PASTED}


@forward(*INTRINSICS, *PASTED)
def rename(unit: Unit) -> None:
    for word, offset in intrinsic_uses(unit.source):
        # The project's overload gets the new name, so calls in branches for HIP have to follow it.
        if not (unit.is_free(offset) if unit.own.is_overloaded(word) else unit.is_open(offset)):
            continue
        unit.rename(offset, our_name(word))
        unit.require("warp_intrinsics.h")
        unit.count(word.decode(), our_name(word).decode(), "warps")
        if unit.settings.warp == "32":
            unit.report(offset, "warp-emulated", f"{word.decode()} works on 32 lanes, as in CUDA")
    for _, offset in unit.source.find_all(ALSO_PLAIN_NAMES):
        unit.claim(offset)


@reverse(*_RENAMED)
def restore(unit: Unit) -> None:
    for word, offset in unit.source.find_all(_RENAMED.keys()):
        if unit.is_free(offset):
            unit.rename(offset, _RENAMED[word])
