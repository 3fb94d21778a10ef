"""Edits that several rules make, or undo."""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.brackets import closing
from hipify.cpp.syntax import Call
from hipify.edits import Slot, Span
from hipify.rewrite.unit import Unit

NAMESPACE = b"hipify::"


def delete(unit: Unit, start: int, end: int) -> None:
    """Delete a range and keep its line ends, so that later lines keep their numbers."""
    directive = unit.source.directive_at(start)
    ending = (b"\\" if directive and end < directive.end else b"") + unit.source.newline
    unit.replace(start, end, ending * unit.text.count(b"\n", start, end))


def delete_with_space(unit: Unit, start: int, end: int) -> None:
    delete(unit, start, end + (unit.text[end : end + 1] == b" "))


def mark(unit: Unit, offset: int, macro: bytes, header: str) -> None:
    """Put one of our macros in front of the token at `offset`."""
    if unit.source.token_before(offset) != macro and unit.is_open(offset):
        unit.insert(offset, macro + b" ", Slot.SPECIFIER)
        unit.require(header)


def unmark(unit: Unit, *macros: bytes) -> None:
    for macro in macros:
        for offset in unit.source.find(macro):
            if unit.is_free(offset):
                delete_with_space(unit, offset, offset + len(macro))


def is_redirected(unit: Unit, offset: int) -> bool:
    return unit.code.endswith(NAMESPACE, 0, offset)


def redirect(unit: Unit, offset: int, hip: bytes, header: str) -> None:
    """Make the call at `offset` go to the support function of HIP's name."""
    unit.rename(offset, hip if is_redirected(unit, offset) else NAMESPACE + hip)
    unit.require(header)


def undo_redirects(unit: Unit, names: set[bytes]) -> None:
    for _, offset in unit.source.find_all(names):
        if is_redirected(unit, offset) and unit.is_free(offset):
            unit.replace(offset - len(NAMESPACE), offset, b"")


def support_calls(unit: Unit, name: bytes) -> Iterator[Call]:
    """The calls of one of our functions. The span of each starts at its namespace, if it has one."""
    for offset in unit.source.find(name):
        if unit.is_free(offset) and (call := unit.syntax.call(offset)):
            start = offset - len(NAMESPACE) * is_redirected(unit, offset)
            yield call._replace(name=Span(start, call.name.end))


def unwrap(unit: Unit, call: Call) -> None:
    """Leave only what stands between the call's parentheses."""
    keep_only(unit, call.span, Span(call.opening + 1, call.closing))


def kept_between(unit: Unit, span: Span) -> bytes:
    """The comments and line ends among the punctuation of a launch."""
    kept = bytes(unit.text[at] for at in range(*span) if unit.code[at] not in b"<>(")
    return kept if kept.strip(b" \t") else b""


def wrapped_in(unit: Unit, argument: Span, opening: bytes) -> Span | None:
    """The inside of an argument that is `opening`, something, and the parenthesis that closes it."""
    start = argument.start + len(opening)
    is_whole = (
        unit.code.startswith(opening, argument.start)
        and closing(unit.code, argument.start + opening.rindex(b"(")) == argument.end - 1
    )
    return Span(start, argument.end - 1) if is_whole else None


def keep_only(unit: Unit, whole: Span, part: Span) -> None:
    unit.replace(whole.start, part.start, b"")
    unit.replace(part.end, whole.end, b"")
