"""Match brackets in blanked code, and tell what each pair of braces belongs to."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal

from hipify.cpp.conditionals import Conditionals
from hipify.edits import Span

Kind = Literal["namespace", "class", "enum", "function", "statement", "initializer"]

_BRACKET = re.compile(rb"[][(){}]")
_BRACKET_OR_COMMA = re.compile(rb"[][(){},]")
_OPEN_BRACE = ord("{")
_OPENERS = frozenset(b"([{")
# clang refuses deeper brackets, so nothing is lost by giving up there.
_DEEPEST = 256
_HEAD_REACH = 4096
_CALL_REACH = 1 << 16

_NAMESPACE = rb'\bnamespace\b\s*([\w:]*)[^()=]*\Z|\bextern\s*"[^"]*"\s*\Z'
_CLASS = (
    rb"\b(enum(?:\s+class|\s+struct)?|struct|class|union)\b"
    rb"(?:\s*+(?:\w++\s*+\((?:[^()]|\([^()]*+\))*+\)|[A-Z_]++\b(?=\s++(?!final)\w)))*+"
    rb"\s*+((?:\w|::)*+)\s*+(?:<[^{};]*>\s*)?(?:final\s*)?(?::[^{};]*)?\Z"
)
_TEMPLATE_HEAD = rb"\btemplate\s*<(?:[^<>]|<(?:[^<>]|<[^<>]*+>)*+>)*+>"
_QUALIFIED_FUNCTION = rb"(\w+)\s*(?:<[^()]*>)?\s*::\s*~?\w+\s*\("


def closing(code: bytes, opening: int) -> int | None:
    """The offset of the bracket that closes the one at `opening`."""
    depth = 0
    for match in _BRACKET.finditer(code, opening, opening + _CALL_REACH):
        depth += 1 if code[match.start()] in _OPENERS else -1
        if depth == 0 or depth > _DEEPEST:
            return None if depth else match.start()
    return None


def split_at_commas(code: bytes, start: int, end: int) -> list[Span]:
    """The pieces between the commas outside any brackets. Angle brackets do not count."""
    pieces, depth = [], 0
    for match in _BRACKET_OR_COMMA.finditer(code, start, end):
        if match[0] != b",":
            depth += 1 if code[match.start()] in _OPENERS else -1
        elif depth == 0:
            pieces.append(Span(start, match.start()))
            start = match.end()
    return [*pieces, Span(start, end)]


class Block:
    """A pair of braces: `start` is at `{` and `end` after `}`."""

    __slots__ = ("_body", "_described", "end", "parent", "start")

    def __init__(self, body: bytes, start: int, parent: Block | None) -> None:
        self._body = body
        self._described: tuple[Kind, bytes] | None = None
        self.start = start
        self.end = len(body)
        self.parent = parent

    @property
    def head(self) -> Span:
        """The text that leads up to the brace, from the end of the statement before."""
        return Span(statement_start(self._body, self.start), self.start)

    @property
    def kind(self) -> Kind:
        """`function` covers lambdas too; `statement` is any other block of statements."""
        return self._describe()[0]

    @property
    def name(self) -> bytes:
        """The name of a namespace, class or enum. For a method defined outside its class, the class's."""
        return self._describe()[1]

    def _describe(self) -> tuple[Kind, bytes]:
        if self._described is None:
            self._described = _describe(self._body[self.head.start : self.start].strip())
        return self._described


def _describe(head: bytes) -> tuple[Kind, bytes]:
    if b"template" in head:
        head = re.sub(_TEMPLATE_HEAD, b"", head).strip()
    if (b"namespace" in head or b"extern" in head) and (match := re.search(_NAMESPACE, head)):
        return "namespace", match[1] or b""
    if match := re.search(_CLASS, head):
        return "enum" if match[1].startswith(b"enum") else "class", match[2]
    if (
        not head
        or head.endswith(b":")
        or re.match(rb"(?:if|else|for|while|do|switch|try|catch|case)\b", head)
    ):
        return "statement", b""
    if head[-1:] in b"=,(" or (b")" not in head and not re.search(rb"\[[&=]?\]", head)):
        return "initializer", b""
    owner = re.search(_QUALIFIED_FUNCTION, head[: head.find(b"(") + 1]) if b"::" in head else None
    return "function", owner[1] if owner else b""


def statement_start(code: bytes, offset: int, floor: int = 0) -> int:
    """The offset after the last `;` or brace before `offset`. The semicolons of a `for` do not count."""
    floor = max(floor, offset - _HEAD_REACH)
    semicolon = code.rfind(b";", floor, offset)
    near = max(floor, semicolon)
    start = max(semicolon, code.rfind(b"{", near, offset), code.rfind(b"}", near, offset), floor - 1) + 1
    if start - 1 == semicolon and (loop := code.rfind(b"for", max(floor, start - 512), start)) >= 0:
        between = code[loop + 3 : start].lstrip()
        if between[:1] == b"(" and between.count(b"(") > between.count(b")") and b"{" not in between:
            return loop
    return start


class Brackets:
    """The braces outside directives."""

    def __init__(self, body: bytes, conditionals: Conditionals) -> None:
        self._starts = [0]
        self._innermost: list[Block | None] = [None]
        current: Block | None = None
        counted = _without_repeated_braces(body, conditionals)
        # Searching for one byte is several times as fast as searching for either of two.
        find_brace = counted.replace(b"}", b"{").find
        end = 0
        while end := find_brace(_OPEN_BRACE, end) + 1:
            if counted[end - 1] == _OPEN_BRACE:
                current = Block(body, end - 1, current)
            elif current:
                current.end = end
                current = current.parent
            self._starts.append(end)
            self._innermost.append(current)

    def block_at(self, offset: int) -> Block | None:
        return self._innermost[bisect_right(self._starts, offset) - 1]

    def enclosing(self, offset: int) -> Iterator[Block]:
        """The blocks around `offset`, innermost first."""
        block = self.block_at(offset)
        for _ in range(_DEEPEST):
            if block is None:
                return
            yield block
            block = block.parent

    def function_at(self, offset: int) -> Block | None:
        """The body of the outermost function around `offset`."""
        functions = [block for block in self.enclosing(offset) if block.kind == "function"]
        return functions[-1] if functions else None


def _without_repeated_braces(body: bytes, conditionals: Conditionals) -> bytes | bytearray:
    """Where each arm of an `#if` opens or closes the same block, only the first arm's braces count."""
    kept: bytearray | None = None
    for branch in conditionals.branches:
        first = branch.chain[0]
        if branch is first or branch.end - first.start > _CALL_REACH:
            continue
        if _balance(body, first.start, first.end) and _balance(body, branch.start, branch.end):
            kept = kept or bytearray(body)
            kept[branch.start : branch.end] = b" " * (branch.end - branch.start)
    return kept or body


def _balance(body: bytes, start: int, end: int) -> int:
    return body.count(b"{", start, end) - body.count(b"}", start, end)
