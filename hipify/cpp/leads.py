"""The names by which a few types can turn up in a file, so that no other expression has to be typed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Set

from hipify.cpp.model import Model


def names_leading_to(model: Model, words: Iterable[bytes]) -> set[bytes]:
    """Those that the file uses of these words, their aliases, what is declared with either outside
    functions, and the macros that stand for any of them."""
    pending = list(words)
    followed = set(pending)
    declared: list[Set[bytes]] = []  # They are not merged, since a large project's are shared by its files.
    for word in pending:
        for names, aliases in model.declared_with(word):
            declared.append(names)
            pending += aliases - followed
            followed |= aliases
    preprocessor, groups = model.preprocessor, [followed, *declared]
    macros = preprocessor.macros_in_use if any(not each <= followed for each in declared) else ()
    found = {
        name
        for name in macros
        if not all(each.isdisjoint(preprocessor.words_behind(name)) for each in groups)
    }
    return found.union(*(each & model.source.words for each in groups))


def functions_with(model: Model, names: Set[bytes]) -> Callable[[int], bool]:
    """Tells whether the function around an offset may have one of the names, in its head or its body."""
    offsets = sorted(offset for _, offset in model.source.find_all(names))

    def has_one(offset: int) -> bool:
        start, end = model.file.outline.with_head(offset) or (0, len(model.source.code))
        return bisect_left(offsets, start) < bisect_left(offsets, end)

    return has_one
