"""CUB's warp classes default to 32 lanes and hipCUB's to a wavefront, so the width is written out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set

from hipify.cpp.old_declarations import declaration_at
from hipify.cpp.source import Source
from hipify.edits import Span
from hipify.rewrite import Unit, forward, old_survey, reverse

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
_HELPERS = frozenset(
    b"LaneId WarpId LaneMaskLt LaneMaskLe LaneMaskGt LaneMaskGe WarpMask MatchAny ShuffleUp ShuffleDown"
    b" ShuffleIndex WARP_SYNC WARP_ANY WARP_ALL WARP_BALLOT".split()
)
_WARP_STRIPED = frozenset(
    b"LoadDirectWarpStriped StoreDirectWarpStriped BlockedToWarpStriped WarpStripedToBlocked".split()
)
_OPENED = rb"\busing\s+(?:namespace\s+(?:::)?cub\b|(?:::)?cub::(\w+)\s*;)"
_ALIAS = rb"\bnamespace\s+(\w+)\s*=\s*(?:::)?cub\s*;"


@old_survey(b"cub")
def ways_into_cub(source: Source) -> Iterator[str]:
    for match in re.finditer(_OPENED, source.code):
        yield f"cub:opened:{(match[1] or b'*').decode()}"
    for match in re.finditer(_ALIAS, source.code):
        yield f"cub:alias:{match[1].decode()}"


@old_survey(*_CLASSES, *_HELPERS)
def own_namesakes(source: Source) -> Iterator[str]:
    for word, offset in source.find_all(_CLASSES.keys() | _HELPERS):
        declaration = declaration_at(source, offset, word)
        # `using WarpReduce = cub::WarpReduce<T>` takes no arguments, so it is never mistaken for CUB's.
        if declaration and (word in _HELPERS or declaration.kind != "alias"):
            yield f"cub:own:{word.decode()}"


def _uses(unit: Unit, words: Set[bytes]) -> Iterator[tuple[bytes, Span]]:
    """The uses of CUB's names, each with the span of its qualifier and itself."""
    for word, offset in unit.source.find_all(words):
        if unit.source.is_member(offset) or not unit.is_open(offset):
            continue
        name, qualifier = word.decode(), unit.source.qualifier(offset)
        if qualifier:
            scope = unit.code[slice(*qualifier)].decode(errors="replace")
            is_cubs = scope in ("cub", "CUB_NS_QUALIFIER") or f"cub:alias:{scope}" in unit.tags
        else:
            is_opened = not unit.tags.isdisjoint({"cub:opened:*", f"cub:opened:{name}"})
            is_cubs = is_opened and f"cub:own:{name}" not in unit.tags
        if is_cubs:
            yield word, Span(qualifier.start if qualifier else offset, offset + len(word))


def _template_arguments(unit: Unit, name_end: int) -> Span | None:
    opening = unit.source.next_offset(name_end)
    end = unit.old_syntax.template_end(opening) if unit.code[opening : opening + 1] == b"<" else None
    return unit.source.trimmed(opening + 1, end - 1) if end else None


def _count(arguments: bytes) -> int:
    depth, count = 0, 1
    for token in re.findall(rb"<<|<=|>=|->|[][(){}<>,]", arguments):
        depth += (token in (b"(", b"[", b"{", b"<")) - (token in (b")", b"]", b"}", b">"))
        count += token == b"," and depth == 0
    return count


@forward(*_CLASSES)
def state_the_width(unit: Unit) -> None:
    if unit.settings.warp == "native":
        return
    for word, name in _uses(unit, _CLASSES.keys()):
        span = _template_arguments(unit, name.end)
        if span is None:
            if unit.source.qualifier(name.end - len(word)) and unit.source.token_after(name.end) != b";":
                _report_hidden_width(unit, word, name)
            continue
        arguments = unit.code[slice(*span)]
        omitted = _CLASSES[word] - _count(arguments)
        if omitted < 0:
            continue
        if arguments.endswith((b"...", b"__VA_ARGS__")) or omitted > (word in _DEFAULT_ALGORITHMS):
            _report_hidden_width(unit, word, name)
            continue
        unit.insert(span.end, (_DEFAULT_ALGORITHMS[word] if omitted else b"") + _WIDTH)
        unit.require("warp_size.h")
        unit.report(name.start, "warp-emulated", f"{word.decode()} is given CUB's default of 32 lanes")


def _report_hidden_width(unit: Unit, word: bytes, name: Span) -> None:
    message = f"hipCUB's {word.decode()} spans a whole wavefront unless it is given a width"
    unit.report(name.start, "warp-width-exposed", message)


@reverse(*_CLASSES)
def drop_the_width(unit: Unit) -> None:
    for word, offset in unit.source.find_all(_CLASSES.keys()):
        span = _template_arguments(unit, offset + len(word))
        if span is None or not unit.is_free(offset):
            continue
        for added in (_DEFAULT_ALGORITHMS.get(word, b"") + _WIDTH, _WIDTH):
            if unit.text.endswith(added, *span):
                unit.replace(span.end - len(added), span.end, b"")
                break


@forward(*_HELPERS)
def qualify_helpers(unit: Unit) -> None:
    """The table finds `cub::LaneId`. This finds it behind `using namespace cub` or an alias."""
    for word, name in _uses(unit, _HELPERS):
        is_called = unit.source.token_after(name.end) in (b"(", b"<")
        if is_called and unit.source.word_at(name.start) != b"cub":
            unit.replace(*name, b"hipify::" + word)
            unit.require("warp_cub.h")


@forward(*_WARP_STRIPED)
def report_warp_striped(unit: Unit) -> None:
    if unit.settings.warp == "native" or not unit.sees("cub"):
        return
    for word, offset in unit.source.find_all(_WARP_STRIPED):
        if unit.is_open(offset):
            message = f"hipCUB's {word.decode()} stripes items over a wavefront, not over 32 lanes"
            unit.report(offset, "warp-width-exposed", message)
