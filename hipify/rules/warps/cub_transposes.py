"""hipCUB's warp transposes need a multiple of 64 threads, so other blocks transpose as a whole.

Before:
    #include <cub/cub.cuh>
    cub::BlockLoad<int, 96, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE> load;
After: hipcub::HIPIFY_BLOCK_LOAD_WARP_TRANSPOSE
"""

from __future__ import annotations

from hipify.cpp.nodes import field, text_of
from hipify.rewrite import Unit, forward, reverse

_PREFIX = b"HIPIFY_"
# Each algorithm with the one that stands in for it.
_BY_BLOCK = {
    b"BLOCK_%s_WARP_TRANSPOSE%s" % (direction, variant): b"BLOCK_%s_TRANSPOSE" % direction
    for direction in (b"LOAD", b"STORE")
    for variant in (b"", b"_TIMESLICED")
}
_RENAMED = frozenset(_PREFIX + word for word in _BY_BLOCK)


@forward(*_BY_BLOCK)
def transpose_by_block(unit: Unit) -> None:
    if not unit.sees("cub"):
        return
    for word, offset in unit.source.find_all(_BY_BLOCK.keys()):
        threads = _threads_of_block(unit, offset)
        if not unit.is_open(offset) or (threads and threads % 64 == 0):
            continue
        if not threads and _BY_BLOCK[word] in unit.source.words:  # The file may tell the two apart.
            message = f"hipCUB's {word.decode()} needs a block of a multiple of 64 threads"
            unit.report(offset, "warp-width-exposed", message)
        else:
            unit.rename(offset, _PREFIX + word)
            unit.require("warp_transpose.h")
            unit.report(offset, "warp-emulated", "the whole block transposes, which works at any size")


def _threads_of_block(unit: Unit, algorithm: int) -> int | None:
    listed = next((n for n in unit.syntax.enclosing(algorithm) if n.type == "template_argument_list"), None)
    if listed is None or text_of(field(listed.parent, "name")) not in (b"BlockLoad", b"BlockStore"):
        return None
    return unit.model.value_of(listed.named_children[1]) if listed.named_child_count > 1 else None


@reverse(*_RENAMED)
def restore(unit: Unit) -> None:
    for word, offset in unit.uses_of(_RENAMED):
        unit.rename(offset, word.removeprefix(_PREFIX))
