"""hipCUB's warp transposes need a multiple of 64 threads, so other blocks transpose as a whole."""

from __future__ import annotations

import re

from hipify.rewrite import Unit, forward, reverse

_PREFIX = b"HIPIFY_"
# Each algorithm with the one that stands in for it.
_BY_BLOCK = {
    b"BLOCK_%s_WARP_TRANSPOSE%s" % (direction, variant): b"BLOCK_%s_TRANSPOSE" % direction
    for direction in (b"LOAD", b"STORE")
    for variant in (b"", b"_TIMESLICED")
}
_RENAMED = frozenset(_PREFIX + word for word in _BY_BLOCK)
_STATED_THREADS = rb"\bBlock(?:Load|Store)\s*<[^,<>]*,\s*(\d{1,4})\s*,[^,<>]*,[\s\w:]*\Z"


@forward(*_BY_BLOCK)
def transpose_by_block(unit: Unit) -> None:
    if not unit.sees("cub"):
        return
    for word, offset in unit.source.find_all(_BY_BLOCK.keys()):
        threads = re.search(_STATED_THREADS, unit.code[max(0, offset - 200) : offset])
        if not unit.is_open(offset) or (threads and int(threads[1]) % 64 == 0):
            continue
        if not threads and _BY_BLOCK[word] in unit.source.words:  # The file may tell the two apart.
            message = f"hipCUB's {word.decode()} needs a block of a multiple of 64 threads"
            unit.report(offset, "warp-width-exposed", message)
        else:
            unit.rename(offset, _PREFIX + word)
            unit.require("warp_transpose.h")
            unit.report(offset, "warp-emulated", "the whole block transposes, which works at any size")


@reverse(*_RENAMED)
def restore(unit: Unit) -> None:
    for word, offset in unit.uses_of(_RENAMED):
        unit.rename(offset, word.removeprefix(_PREFIX))
