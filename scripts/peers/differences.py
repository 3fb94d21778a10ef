"""Cut two translations of one file into the places where they differ."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple, TypeVar

from hipify.cpp.source import Source
from hipify.rewrite.unit import inline_support

Item = TypeVar("Item")
_TOKEN = re.compile(
    r"""//(?:\\\n|.)*|/\*(?s:.*?)\*/|\#[ \t]*include[ \t]*(?:<[^>\n]*>|"[^"\n]*")"""
    r"""|R"(?P<tag>\w*)\((?s:.*?)\)(?P=tag)"|"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|::|<<<|>>>|[^\s\\]"""
)


class Difference(NamedTuple):
    """Tokens. A comment, a literal and an include are one each, and white space is none."""

    theirs: tuple[str, ...]
    ours: tuple[str, ...]
    statement: tuple[str, ...]
    """What surrounds it in their output."""


def tokens(data: bytes) -> list[str]:
    return [match[0] for match in _TOKEN.finditer(data.decode("utf-8-sig").replace("\r\n", "\n"))]


def without_support(data: bytes) -> bytes:
    source = Source(data)
    pieces, done = [], 0
    for branch in inline_support(source):
        if branch.directive.start >= done:
            pieces.append(data[done : branch.directive.start])
            done = source.line_end(branch.end)
    return b"".join([*pieces, data[done:]])


def differences(theirs: bytes, ours: bytes) -> Iterator[Difference]:
    """Statements are matched first, which is quicker and keeps each difference within one."""
    left, right = _statements(tokens(theirs)), _statements(tokens(ours))
    for left_run, right_run in _unequal(left, right):
        if len(left_run) != len(right_run):
            left_run, right_run = [sum(left_run, ())], [sum(right_run, ())]
        for statement, other in zip(left_run, right_run, strict=True):
            for one, two in _unequal(statement, other):
                pairs = zip(zip(one), zip(two), strict=True) if len(one) == len(two) else [(one, two)]
                yield from (Difference(tuple(a), tuple(b), statement) for a, b in pairs if a != b)


def _statements(found: list[str]) -> list[tuple[str, ...]]:
    statements: list[list[str]] = [[]]
    for token in found:
        statements[-1].append(token)
        if token in ";{}":
            statements.append([])
    return list(map(tuple, statements))


def _unequal(left: Sequence[Item], right: Sequence[Item]) -> Iterator[tuple[Sequence[Item], Sequence[Item]]]:
    for tag, a, b, c, d in SequenceMatcher(None, left, right, autojunk=len(left) > 5000).get_opcodes():
        if tag != "equal":
            yield left[a:b], right[c:d]
