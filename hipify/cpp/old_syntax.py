"""Parse only the region around a place of interest with tree-sitter. Nodes have the file's offsets."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from hipify.cpp import old_brackets as brackets
from hipify.edits import Span

if TYPE_CHECKING:
    from tree_sitter import Language, Node

    from hipify.cpp.source import Source

_LARGEST_REGION = 1 << 15
_STATEMENT_STOP = re.compile(rb"[;(){}]")
_DEEPER = {b"(": 1, b"{": 1, b")": -1, b"}": -1, b";": 0}


class Call(NamedTuple):
    """`name<template>(arguments)`. `opening` and `closing` are the offsets of the parentheses."""

    name: Span
    opening: int
    closing: int
    arguments: tuple[Span, ...]

    @property
    def span(self) -> Span:
        return Span(self.name.start, self.closing + 1)


@cache
def _language() -> Language:
    import tree_sitter
    import tree_sitter_cuda

    return tree_sitter.Language(tree_sitter_cuda.language())


def walk(node: Node) -> Iterator[Node]:
    """`node` and the named nodes below it, in the order of the text."""
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        stack += reversed(node.named_children)


def ancestors(node: Node) -> Iterator[Node]:
    while parent := node.parent:
        yield parent
        node = parent


def span_of(node: Node) -> Span:
    return Span(node.start_byte, node.end_byte)


class Syntax:
    """Regions are parsed from blanked code, so there are no comment nodes and literals are empty.
    A macro's body is parsed by itself; other directives are invisible."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def parse(self, start: int, end: int) -> Node:
        """The root node of any range."""
        region = Span(start, max(start, min(end, start + _LARGEST_REGION)))
        trees: dict[Span, Node] = self._source.memo.setdefault(Syntax, {})
        if region not in trees:
            from tree_sitter import Parser, Range

            parser = Parser(_language(), included_ranges=[Range((0, 0), (0, 0), *region)])
            trees[region] = parser.parse(self._code_at(start)).root_node
        return trees[region]

    def node(self, start: int, end: int | None = None, *, whole_function: bool = False) -> Node | None:
        """The smallest named node that covers the range, or the word at `start`.

        Its ancestors reach up to its statement, or with `whole_function` up to its function.
        """
        end = end or start + max(1, len(self._source.word_at(start)))
        region = (whole_function and self.function_span(start)) or self.statement_span(start)
        return self.parse(*region).named_descendant_for_byte_range(start, end)

    def macro_body(self, offset: int) -> Span | None:
        """The replacement text of the `#define` that holds `offset`."""
        directive = self._source.directive_at(offset)
        if directive is None or directive.keyword != b"define":
            return None
        code = self._source.code
        start = directive.rest + len(self._source.word_at(directive.rest))
        if code[start : start + 1] == b"(":
            start = code.find(b")", start, directive.end) + 1 or directive.end
        return Span(start, directive.end)

    def function_span(self, offset: int) -> Span | None:
        """The outermost function around `offset` with its head, or the macro body around it."""
        if body := self.macro_body(offset):
            return body
        block = self._source.brackets.function_at(offset)
        if block is None or block.end - block.head.start > _LARGEST_REGION:
            return None
        return Span(block.head.start, block.end)

    def statement_span(self, offset: int) -> Span:
        """The statement or declaration around `offset`. One that owns a block ends with that block."""
        code = self._code_at(offset)
        directive = self._source.directive_at(offset)
        floor, ceiling = (self.macro_body(offset) or directive[:2]) if directive else (0, len(code))
        start = brackets.statement_start(code, offset, min(floor, offset))
        while start > floor and code[start - 1] in b"{}" and (outer := self._initializer_at(start - 1)):
            start = brackets.statement_start(code, outer, floor)
            if offset - start > _LARGEST_REGION // 8:
                break
        return Span(start, _statement_end(code, start, offset, min(ceiling, start + _LARGEST_REGION)))

    def _initializer_at(self, brace: int) -> int | None:
        """Where the braced list that this brace belongs to opens. It is part of a statement."""
        if self._source.directive_at(brace):
            return None
        block = self._source.brackets.block_at(brace + (self._source.code[brace] == ord("{")))
        return block.start if block and block.kind == "initializer" else None

    def call(self, offset: int) -> Call | None:
        """The call, or anything of that shape, whose name starts at `offset`."""
        source, code = self._source, self._code_at(offset)
        name = Span(offset, offset + len(source.word_at(offset)))
        opening = source.next_offset(name.end)
        if code[opening : opening + 1] == b"<":
            opening = source.next_offset(self.template_end(opening) or opening)
        closing = brackets.closing(code, opening) if code[opening : opening + 1] == b"(" else None
        if closing is None:
            return None
        return Call(name, opening, closing, self.arguments(opening + 1, closing))

    def template_end(self, opening: int) -> int | None:
        """The offset after the `>` that closes the `<` at `opening`."""
        angles = parentheses = 0
        for match in re.compile(rb"->|[<>();{}]").finditer(self._source.code, opening, opening + 1024):
            if match[0] in b";{}" or parentheses < 0:
                return None
            parentheses += (match[0] == b"(") - (match[0] == b")")
            angles += 0 if parentheses else (match[0] == b"<") - (match[0] == b">")
            if angles == 0:
                return match.end()
        return None

    def arguments(self, start: int, end: int) -> tuple[Span, ...]:
        """The comma-separated expressions in a range, trimmed."""
        source, code = self._source, self._code_at(start)
        pieces = [source.trimmed(*piece) for piece in brackets.split_at_commas(code, start, end)]
        if len(pieces) == 1:
            return tuple(piece for piece in pieces if piece.start < piece.end)
        if code.find(b"<", start, end) < 0 or code.find(b">", start, end) < 0:
            return tuple(pieces)
        joined = pieces[:1]
        in_templates = self._template_lists(start, end)
        for piece in pieces[1:]:
            if any(first < joined[-1].end and piece.start < last for first, last in in_templates):
                joined[-1] = Span(joined[-1].start, piece.end)
            else:
                joined.append(piece)
        return tuple(joined)

    def _template_lists(self, start: int, end: int) -> list[Span]:
        """Only the grammar can tell the comma of `f<a, b>(x)` from that of `a < b, c > d`."""
        from tree_sitter import Parser

        wrapped = b"f(" + self._code_at(start)[start:end] + b");"
        root = Parser(_language()).parse(wrapped).root_node
        lists = (node for node in walk(root) if node.type == "template_argument_list")
        spans = (Span(node.start_byte + start - 2, node.end_byte + start - 2) for node in lists)
        # In an expression no name follows a template's arguments, though the grammar tries that reading.
        return [span for span in spans if not self._source.word_at(self._source.next_offset(span.end))]

    def _code_at(self, offset: int) -> bytes:
        return self._source.code if self._source.directive_at(offset) else self._source.body


def _statement_end(code: bytes, start: int, offset: int, limit: int) -> int:
    depth = 0
    for match in _STATEMENT_STOP.finditer(code, start, limit):
        token = match[0]
        depth += _DEEPER[token]
        if depth > 0 or match.start() < offset:
            continue
        if token == b";":
            return match.end()
        if token == b"}" and depth < 0:
            return match.start()
        if token == b"}" and not re.compile(rb"\s*[;,).(]|[ \t]*\w+\s*[;,=[]").match(
            code, match.end(), limit
        ):
            return match.end()
    return limit
