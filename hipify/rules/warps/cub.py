"""CUB's warp classes default to 32 lanes and hipCUB's to a wavefront, so the width is written out.

Before: cub::WarpReduce<int> reduce;
After: hipcub::WarpReduce<int, hipify_warp_size> reduce;
"""

from __future__ import annotations

from collections.abc import Iterator, Set

from hipify.edits import Span
from hipify.rewrite import Unit, forward, reverse

_WIDTH = b", hipify_warp_size"
# For each class, how many template arguments stand before the width.
_CLASSES = {
    b"WarpReduce": 1,
    b"WarpScan": 1,
    b"WarpExchange": 2,
    b"WarpMergeSort": 2,
    b"WarpLoad": 3,
    b"WarpStore": 3,
}
_DEFAULT_ALGORITHMS = {
    b"WarpLoad": b", hipcub::WARP_LOAD_DIRECT",
    b"WarpStore": b", hipcub::WARP_STORE_DIRECT",
}
_WARP_STRIPED = frozenset(
    b"LoadDirectWarpStriped StoreDirectWarpStriped BlockedToWarpStriped WarpStripedToBlocked".split()
)


def _uses(unit: Unit, words: Set[bytes]) -> Iterator[tuple[bytes, Span]]:
    """The uses of CUB's names, each with the span of its qualifiers and itself."""
    for word, offset in unit.source.find_all(words):
        if unit.is_open(offset) and not unit.source.is_member(offset) and _is_cubs(unit, word, offset):
            start = offset
            while (qualifier := unit.source.qualifier(start)) and unit.source.word_at(qualifier.start):
                start = qualifier.start
            yield word, Span(start, offset + len(word))


def _is_cubs(unit: Unit, word: bytes, offset: int) -> bool:
    qualifier = unit.source.qualifier(offset)
    scope = unit.code[slice(*qualifier)] if qualifier else b""
    if scope in (b"cub", b"CUB_NS_QUALIFIER") or b"cub" in unit.model.namespaces_of(offset):
        return True
    # Behind a macro's parameter or a header beyond the project, a class of this name can only be CUB's.
    may_be = word in _CLASSES and unit.sees("cub") and scope not in (b"hipcub", b">")
    return may_be and not unit.model.lookup(offset)


@forward(*_CLASSES)
def state_the_width(unit: Unit) -> None:
    for word, name in _uses(unit, _CLASSES.keys()) if unit.settings.warp != "native" else ():
        span = unit.syntax.template_arguments(name.end)
        if span is None:
            if unit.source.qualifier(name.end - len(word)) and unit.source.token_after(name.end) != b";":
                _report_hidden_width(unit, word, name)
            continue
        written = unit.syntax.arguments(*span)
        omitted = _CLASSES[word] - len(written)
        if omitted < 0:
            continue
        if omitted > (word in _DEFAULT_ALGORITHMS) or _stands_for_several(unit, written[-1]):
            _report_hidden_width(unit, word, name)
            continue
        unit.insert(written[-1].end, (_DEFAULT_ALGORITHMS[word] if omitted else b"") + _WIDTH)
        unit.require("warp_size.h")
        unit.report(name.start, "warp-emulated", f"{word.decode()} is given CUB's default of 32 lanes")


def _stands_for_several(unit: Unit, argument: Span) -> bool:
    return unit.code.endswith((b"...", b"__VA_ARGS__"), *argument)


def _report_hidden_width(unit: Unit, word: bytes, name: Span) -> None:
    message = f"hipCUB's {word.decode()} spans a whole wavefront unless it is given a width"
    unit.report(name.start, "warp-width-exposed", message)


@reverse(*_CLASSES)
def drop_the_width(unit: Unit) -> None:
    for word, offset in unit.source.find_all(_CLASSES.keys()):
        span = unit.syntax.template_arguments(offset + len(word)) if unit.is_free(offset) else None
        end = unit.source.previous_end(span.end) if span else 0
        for added in (_DEFAULT_ALGORITHMS.get(word, b"") + _WIDTH, _WIDTH):
            if unit.text.endswith(added, 0, end):
                unit.replace(end - len(added), end, b"")
                break


@forward(*_WARP_STRIPED)
def report_warp_striped(unit: Unit) -> None:
    if unit.settings.warp == "native" or not unit.sees("cub"):
        return
    for word, offset in unit.source.find_all(_WARP_STRIPED):
        if unit.is_open(offset):
            message = f"hipCUB's {word.decode()} stripes items over a wavefront, not over 32 lanes"
            unit.report(offset, "warp-width-exposed", message)
