"""Shuffles, votes, matches and reductions: `__shfl_sync` becomes `hipify_shfl_sync`.

A project's own overloads and macros of these names are renamed with the calls, so each call still
finds the function that it found in CUDA.
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.source import Source
from hipify.rewrite import Unit, forward, reverse

_CUDA, _OURS = b"__", b"hipify_"
_WITH_OLD_FORMS = (b"shfl", b"shfl_up", b"shfl_down", b"shfl_xor", b"ballot", b"any", b"all")
_REDUCTIONS = tuple(b"reduce_" + name for name in (b"add", b"min", b"max", b"and", b"or", b"xor"))
_MASKED = (*_WITH_OLD_FORMS, *_REDUCTIONS, b"uni", b"match_any", b"match_all")

MASKED = frozenset({b"__syncwarp", *(b"__%s_sync" % name for name in _MASKED)})
INTRINSICS = MASKED | {b"__activemask", *(_CUDA + name for name in _WITH_OLD_FORMS)}
_PASTED = frozenset({b"__shfl_", b"__reduce_", b"__match_"})
_ALSO_PLAIN_NAMES = frozenset({b"__any", b"__all"})
_RENAMED = frozenset(_OURS + word.removeprefix(_CUDA) for word in INTRINSICS | _PASTED)


def intrinsic_uses(source: Source) -> Iterator[tuple[bytes, int]]:
    for word, offset in source.find_all(INTRINSICS | _PASTED):
        after = source.token_after(offset + len(word))
        if word in _PASTED and after != b"##":
            continue
        if word in _ALSO_PLAIN_NAMES and (after not in (b"(", b"##") or source.is_member(offset)):
            continue
        yield word, offset


@forward(*INTRINSICS, *_PASTED)
def rename(unit: Unit) -> None:
    for word, offset in unit.source.find_all(_ALSO_PLAIN_NAMES):
        if unit.source.token_after(offset + len(word)) not in (b"(", b"##"):
            unit.claim(offset)  # The C++ library's implementers use these names for variables.
    for word, offset in intrinsic_uses(unit.source):
        if not (unit.is_free(offset) if _is_overloaded(unit, word) else unit.is_open(offset)):
            continue
        ours = _OURS + word.removeprefix(_CUDA)
        unit.rename(offset, ours)
        unit.require("warp_intrinsics.h")
        unit.count(word.decode(), ours.decode(), "warps")
        if unit.settings.warp == "32":
            unit.report(offset, "warp-emulated", f"{word.decode()} works on 32 lanes, as in CUDA")


def _is_overloaded(unit: Unit, word: bytes) -> bool:
    """The project's overload gets the new name, so calls in branches for HIP have to follow it."""
    return unit.own.is_overloaded(word)


@reverse(*_RENAMED)
def restore(unit: Unit) -> None:
    for word, offset in unit.source.find_all(_RENAMED):
        if unit.is_free(offset):
            unit.rename(offset, _CUDA + word.removeprefix(_OURS))
