"""Rename inside comments, as the older tools do. It decides which files PyTorch's builds expect renamed."""

from __future__ import annotations

from hipify.compat.plain_text import rename_words
from hipify.cpp.lexer import blank
from hipify.cpp.ranges import Ranges
from hipify.cpp.source import Source
from hipify.cpp.suppressions import Suppressions
from hipify.edits import Edit, splice
from hipify.encoding import decode
from hipify.rewrite.unit import untouchable
from hipify.settings import Settings


def with_renamed_comments(translated: bytes, settings: Settings) -> bytes:
    """A name that the code still has is the project's own, so it stays in the comments too."""
    decoded = decode(translated)
    source = Source(decoded.text)
    kept = Ranges(untouchable(source, Suppressions(source.text, source.code)))
    comments: list[tuple[int, int]] = []
    blank(source.text, comments)
    edits = [
        Edit(start, end, rename_words(source.text[start:end], settings, keep=source.words))
        for start, end in comments
        if start not in kept and end - 1 not in kept
    ]
    return decoded.encode(splice(source.text, edits))
