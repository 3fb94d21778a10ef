"""`struct cudaGraphicsResource` needs the tag behind HIP's name, which is only a typedef.

Before: struct cudaGraphicsResource* resource;
After: struct _hipGraphicsResource* resource;
"""

from __future__ import annotations

from functools import cache

from hipify.rewrite import Unit, forward, reverse
from hipify.tables.files import read_rows

_KEYWORDS = (b"struct", b"enum")


@cache
def _tags(is_reverse: bool) -> dict[bytes, bytes]:
    rows = [(cuda.encode(), tag.encode()) for cuda, tag in read_rows("tags.tsv", 2)]
    return {tag: cuda for cuda, tag in rows} if is_reverse else dict(rows)


def _swap_tags(unit: Unit) -> None:
    tags = _tags(unit.context.reverse)
    for word, offset in unit.uses_of(tags.keys()):
        if unit.source.token_before(offset) in _KEYWORDS:
            unit.rename(offset, tags[word])


translate_tags = forward(*_KEYWORDS)(_swap_tags)
restore_tags = reverse(*_KEYWORDS)(_swap_tags)
