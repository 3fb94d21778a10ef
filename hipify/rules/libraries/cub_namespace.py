"""CUB lets a project wrap it in a namespace. hipCUB stays global, so that namespace gets an alias of it.

Before:
    #define CUB_NS_PREFIX namespace solver {
    #define CUB_NS_POSTFIX }
    #define CUB_NS_QUALIFIER ::solver::cub
After: namespace hipcub {} namespace solver { namespace hipcub = ::hipcub; }
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.edits import Span
from hipify.rewrite import Phase, Unit, forward, reverse

_PREFIX, _QUALIFIER = b"CUB_NS_PREFIX", b"CUB_NS_QUALIFIER"


def _bodies(unit: Unit, macro: bytes) -> Iterator[Span]:
    directives = unit.source.macro_directives.get(macro, ())
    return (unit.source.body_of(each) for each in directives if each.keyword == b"define")


def _aliases(unit: Unit) -> Iterator[tuple[int, bytes]]:
    """The line that follows each definition of the prefix, and where it goes."""
    for start, end in _bodies(unit, _PREFIX):
        opening = b" ".join(unit.code[start:end].replace(b"\\", b" ").split())
        if opening.endswith(b"{") and unit.is_open(start):
            line = b"namespace hipcub {} %s namespace hipcub = ::hipcub;" % opening
            yield end, unit.source.newline + line + b" }" * opening.count(b"{")


@forward(_PREFIX, _QUALIFIER, phase=Phase.CLAIM)
def add_alias(unit: Unit) -> None:
    for offset, line in _aliases(unit):
        if not unit.text.startswith(line, offset):
            unit.insert(offset, line)
    for body in _bodies(unit, _QUALIFIER):
        if unit.code.endswith(b"::cub", *body) and unit.is_open(body.end - len(b"cub")):
            unit.rename(body.end - len(b"cub"), b"hipcub")
    # Under hipCUB's name, the project's definition would move hipCUB's own code.
    for offset in unit.source.find(_QUALIFIER) if unit.preprocessor.is_macro(_QUALIFIER) else ():
        unit.claim(offset)


@reverse(b"hipcub", phase=Phase.CLAIM)
def drop_alias(unit: Unit) -> None:
    for offset, line in _aliases(unit):
        if unit.text.startswith(line, offset):
            unit.replace(offset, offset + len(line), b"")
    for offset in unit.source.find(b"hipcub") if unit.preprocessor.is_macro(_PREFIX) else ():
        if unit.is_free(offset) and unit.code.endswith(b"::", 0, offset):
            unit.rename(offset, b"cub")
