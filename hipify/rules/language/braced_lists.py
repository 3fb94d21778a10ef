"""Find braced lists, and the type that each one initialises."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.cpp import old_brackets as brackets
from hipify.cpp.source import Source
from hipify.edits import Span
from hipify.rules.language.variables import Variable, variable_at

_LIST = rb"\{(?!\s*+\})(?:[^{};]++|\{(?:[^{};]++|\{(?:[^{};]++|\{[^{};]*+\})*+\})*+\})*+\}"
_TARGET = rb"(\w++)\s*+((?:\[[^][]*+\]\s*+)*+)(=?)\s*\Z"
_COMPOUND_LITERAL = rb"(?:[=(,?:]|return)\s*\(\s*(?:const\s+)?(\w+)\s*\)\s*\Z"
_RETURN_TYPE = rb"\b(\w++)\s++(?:\w++(?:<[^()]*>)?::)*+(?:operator\s*[^\s(]++|\w++)\s*\("
_NOT_LISTS = frozenset(b"else do try const noexcept override namespace".split())
_REACH = 160


def braced_lists(source: Source) -> list[Span]:
    """The outermost lists that are not empty, with their braces."""
    if braced_lists not in source.memo:
        source.memo[braced_lists] = list(_find_lists(source))
    return list(source.memo[braced_lists])


def _find_lists(source: Source) -> Iterator[Span]:
    for match in re.finditer(_LIST, source.code):
        start = match.start()
        before = source.token_before(start)
        if before in _NOT_LISTS or before in b';{}":':
            continue
        if before == b")" and not re.search(_COMPOUND_LITERAL, source.code[max(0, start - _REACH) : start]):
            continue
        block = None if before == b"=" or source.directive_at(start) else source.brackets.block_at(start + 1)
        if not block or block.kind not in ("enum", "namespace", "class"):
            yield Span(*match.span())


def elements(source: Source, braces: Span) -> list[Span]:
    code = source.code if source.directive_at(braces.start) else source.body
    if code.find(b"<", *braces) >= 0:
        pieces = list(source.syntax.arguments(braces.start + 1, braces.end - 1))
    else:
        pieces = [
            source.trimmed(*piece)
            for piece in brackets.split_at_commas(code, braces.start + 1, braces.end - 1)
        ]
    return [piece for piece in pieces if piece.start < piece.end]


def target_name(source: Source, braces: Span) -> re.Match[bytes] | None:
    """The word in front of a list, its subscripts and its `=`."""
    start = brackets.statement_start(source.code, braces.start, max(0, braces.start - _REACH))
    return re.compile(rb"\b" + _TARGET).search(source.code, start, braces.start)


def target_of(source: Source, braces: Span) -> Variable | None:
    """What the list initialises or is assigned to. A word that is not a variable is taken for a type."""
    if source.token_before(braces.start) == b")":
        return Variable(source.token_before(source.previous_end(braces.start) - 1))
    match = target_name(source, braces)
    if match is None:
        return None
    if match[1] == b"return":
        return returned_at(source, braces.start)
    variable = variable_at(source, match.start())
    if variable is None:
        return None if match[3] else Variable(match[1], dimensions=(b"",) * match[2].count(b"["))
    subscripts = match[2].count(b"[")
    if _is_assignment(source, match) and subscripts:
        return Variable(variable.type) if subscripts == variable.depth else None
    return variable


def _is_assignment(source: Source, target: re.Match[bytes]) -> bool:
    return bool(target[3]) and source.token_before(target.start()) in (b";", b"{", b"}", b")", b"else")


def returned_at(source: Source, offset: int) -> Variable | None:
    """What the function around `offset` returns."""
    block = next((each for each in source.brackets.enclosing(offset) if each.kind == "function"), None)
    head = source.body[slice(*block.head)] if block else b""
    match = re.search(rb"->\s*(\w+)\s*\Z", head)
    if not match and not re.search(rb"\]\s*\(", head):  # A lambda's head starts in another statement.
        match = re.search(_RETURN_TYPE, head)
    return Variable(match[1]) if match else None
