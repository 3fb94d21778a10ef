"""The names by which a few types can turn up in a file, so that no other expression has to be typed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Set

from hipify.cpp.model import Model


def names_leading_to(model: Model, words: Iterable[bytes]) -> set[bytes]:
    """Those that the file uses of these words, their aliases, what is declared with either outside
    functions, and the macros that stand for any of them."""
    pending = list(words)
    found, followed = set(pending), set(pending)
    for word in pending:
        for name, is_alias in model.declared_with(word):
            found.add(name)
            if is_alias and name not in followed:
                followed.add(name)
                pending.append(name)
    preprocessor = model.preprocessor
    macros = preprocessor.macros_in_use if len(found) > len(pending) else ()
    found.update([name for name in macros if not found.isdisjoint(preprocessor.words_behind(name))])
    return found & model.source.words


def functions_with(model: Model, names: Set[bytes]) -> Callable[[int], bool]:
    """Tells whether the function around an offset may have one of the names, in its head or its body."""
    offsets = sorted(offset for _, offset in model.source.find_all(names))

    def has_one(offset: int) -> bool:
        start, end = model.file.outline.with_head(offset) or (0, len(model.source.code))
        return bisect_left(offsets, start) < bisect_left(offsets, end)

    return has_one
