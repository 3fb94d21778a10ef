"""Match brackets in blanked code."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.edits import Span

_BRACKET_OR_COMMA = re.compile(rb"[][(){},]")
_ANGLE_OR_END = re.compile(rb"->|<<|[<>]=(?!=)|[<>();{}]")
_OPENING_BRACE = ord("{")
_AFTER_PARAMETERS = frozenset(b"const noexcept override final".split())
_SCOPE_WORDS = frozenset(b"struct class union enum namespace".split())
# As C does in `struct node* next(struct node* of)`. An attribute's name has capitals or starts with `_`.
_NAMES_A_STRUCT = re.compile(
    rb"(?![^(]*\b(?:namespace\b|(?:struct|union|enum|class)\s++\w++\s*+\())"
    rb'[\w\s*&}"]*\b[a-z]\w*+\s*+\([^:()]*+'
)
_DEPTH = {b"(": 1, b"[": 1, b"{": 1, b")": -1, b"]": -1, b"}": -1, b",": 0}
# clang refuses deeper brackets, so nothing is lost by giving up there.
_DEEPEST = 256
# These bounds keep a file of brackets that never close from taking quadratic time.
_LONGEST_CALL, _LONGEST_TEMPLATE = 1 << 16, 1 << 12


def closing(code: bytes, opening: int) -> int | None:
    """The offset of the bracket that closes the one at `opening`."""
    depth = 0
    for match in _BRACKET_OR_COMMA.finditer(code, opening, opening + _LONGEST_CALL):
        depth += _DEPTH[match[0]]
        if depth == 0 or depth > _DEEPEST:
            return None if depth else match.start()
    return None


def closing_angle(code: bytes, opening: int) -> int | None:
    """The offset of the `>` that closes the `<` at `opening`."""
    angles = parentheses = 0
    for match in _ANGLE_OR_END.finditer(code, opening, opening + _LONGEST_TEMPLATE):
        if match[0] in b";{}" or parentheses < 0:
            return None
        parentheses += _DEPTH.get(match[0], 0)
        angles += 0 if parentheses else (match[0] == b"<") - (match[0][:1] == b">")
        if angles == 0:
            return match.start()
    return None


def split_at_commas(code: bytes, start: int, end: int) -> list[Span]:
    """The pieces between the commas outside any brackets. Angle brackets do not count."""
    pieces, depth = [], 0
    for match in _BRACKET_OR_COMMA.finditer(code, start, end):
        depth += _DEPTH[match[0]]
        if depth == 0 and match[0] == b",":
            pieces.append(Span(start, match.start()))
            start = match.end()
    return [*pieces, Span(start, end)]


def is_balanced(code: bytes, start: int, end: int) -> bool:
    return all(
        code.count(pair[:1], start, end) == code.count(pair[1:], start, end) for pair in (b"{}", b"()")
    )


def pairs_of_braces(code: bytes) -> dict[int, int] | None:
    """For the offset of each `{`, that of its `}`. None if they do not pair up."""
    pairs, opened = {}, []
    # Searching for one byte is many times as fast as searching for either of two.
    find, at = code.replace(b"}", b"{").find, -1
    while (at := find(_OPENING_BRACE, at + 1)) >= 0:
        if code[at] == _OPENING_BRACE:
            opened.append(at)
        elif opened:
            pairs[opened.pop()] = at
        else:
            return None
    return None if opened else pairs


def heads_a_body(head: bytes) -> bool:
    """Braces after this text can only hold local names. False where there is doubt."""
    front, parenthesis, after = head.rpartition(b")")
    if not parenthesis or not _AFTER_PARAMETERS.issuperset(after.split()):
        return False
    front = front.rpartition(b">")[2]
    return _SCOPE_WORDS.isdisjoint(front.split()) or _NAMES_A_STRUCT.fullmatch(front) is not None


def bodies(code: bytes) -> Iterator[Span]:
    """The insides of the outermost braces that `heads_a_body` vouches for."""
    done, closings = 0, pairs_of_braces(code)
    while closings and (brace := code.find(b"{", done)) >= 0:
        head = code[max(code.rfind(b";", done, brace), done) : brace]
        done = brace + 1
        if heads_a_body(head):
            done = closings[brace]
            yield Span(brace + 1, done)
