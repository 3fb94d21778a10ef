"""A file's syntax trees, each made when it is first asked for. Nodes have the file's offsets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import tree_sitter_cuda
from tree_sitter import Language, Parser, Range

from hipify.cpp import brackets
from hipify.cpp.memo import remembered
from hipify.cpp.nodes import Node, field, walk
from hipify.cpp.parser_text import BLOCK, ParserText
from hipify.cpp.parts import Part, Parts
from hipify.cpp.preprocessor import Preprocessor
from hipify.cpp.source import Source
from hipify.edits import Span

_BLOCKS = frozenset(
    {"translation_unit", "compound_statement", "declaration_list", "field_declaration_list", "case_statement"}
)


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
    return Language(tree_sitter_cuda.language())


@lru_cache(maxsize=512)
def parse_type(text: bytes) -> Node | None:
    """A type that stands in no file, such as a macro's expansion."""
    root = Parser(_language()).parse(b"using _ = %s;" % text).root_node
    return None if root.has_error else field(root.children[0], "type")


@lru_cache(maxsize=512)
def parse_expression(text: bytes) -> Node | None:
    root = Parser(_language()).parse(b"auto _ = %s;" % text).root_node
    is_whole = not root.has_error and root.child_count == 1 and root.children[0].named_child_count == 2
    return field(root.children[0], "declarator", "value") if is_whole else None


def _parse(text: bytes, spans: Iterable[tuple[int, int]]) -> Node:
    ranges = [Range((0, 0), (0, 0), *span) for span in spans]
    return Parser(_language(), included_ranges=ranges).parse(text).root_node


class Syntax:
    """Each declaration at namespace scope has a tree of its own, with the namespaces around it, and so has
    the body of each macro. The trees have no comments and no directives."""

    def __init__(self, source: Source, preprocessor: Preprocessor) -> None:
        self._source = source
        self.text = ParserText(source, preprocessor)

    def root(self, offset: int) -> Node:
        """The tree that holds `offset`."""
        if body := self._source.macro_body(offset):
            return self._macro_tree(body)
        parts = self._parts(self.text.variant_at(offset))
        return self._tree(parts, parts.at(offset))

    def part_at(self, offset: int) -> Span:
        """The declaration at namespace scope that holds `offset`, from the end of the one before it."""
        return Span(*self._parts(self.text.variant_at(offset)).at(offset)[:2])

    @remembered
    def _parts(self, variant: tuple[int, ...]) -> Parts:
        return Parts(self.text.outside_directives(variant))

    @remembered
    def _tree(self, parts: Parts, part: Part) -> Node:
        return _parse(parts.text, part.ranges)

    @remembered
    def _macro_tree(self, body: Span) -> Node:
        text, directive = self.text.with_macro_bodies, self._source.directive_at(body.start)
        start = directive.start if directive else body.start
        block = start, min(start + len(BLOCK), body.start)
        return _parse(text, [block, (body.start, body.end + 1), (len(text) - 1, len(text))])

    def all_nodes(self) -> list[Node]:
        """Of every `#if` branch and macro body. What several variants hold comes once."""
        source = self._source
        bodies = (source.body_of(each).start for each in source.directives if each.keyword == b"define")
        places = (0, *(branch.start for branch in source.conditionals.branches))
        variants = map(self._parts, dict.fromkeys(map(self.text.variant_at, places)))
        roots = [self._tree(parts, part) for parts in variants for part in parts.all]
        roots += map(self.root, filter(source.macro_body, bodies))
        nodes = (node for root in roots for node in walk(root))
        return list({(node.byte_range, node.kind_id): node for node in nodes}.values())

    def node(self, start: int, end: int | None = None) -> Node | None:
        """The node that is exactly this range, or the word at `start`."""
        end = end or start + max(1, len(self._source.word_at(start)))
        found = self.root(start).named_descendant_for_byte_range(start, end)
        return found if found and found.byte_range == (start, end) else None

    @remembered
    def enclosing(self, offset: int) -> list[Node]:
        """The nodes around `offset`, innermost first."""
        nodes = [self.root(offset)]
        innermost = nodes[0].descendant_for_byte_range(offset, offset + 1)
        while innermost and nodes[-1] != innermost and (inner := nodes[-1].child_with_descendant(innermost)):
            nodes.append(inner)
        return nodes[::-1]

    def statement(self, offset: int) -> Node:
        """The statement or declaration around `offset` that stands directly in a block."""
        nodes = self.enclosing(offset)
        return next((n for n, outer in pairwise(nodes) if outer.type in _BLOCKS), nodes[0])

    def with_token(self, token: bytes, *types: str, among: Iterable[int] | None = None) -> Iterator[Node]:
        """The nodes of these types that have this keyword or punctuation as a child, in macros too."""
        for offset in self._source.find_token(token) if among is None else among:
            leaf = self.root(offset).descendant_for_byte_range(offset, offset + len(token))
            parent = leaf.parent if leaf and leaf.byte_range == (offset, offset + len(token)) else None
            if parent and parent.type in types:
                yield parent

    def qualified_by(self, offset: int) -> Node:
        """What the qualifier at `offset`, which the tree leaves out, stands in or in front of."""
        node = self.enclosing(offset)[0]
        if node.type in _BLOCKS or node.type == "template_declaration":
            return next((each for each in node.named_children if each.start_byte > offset), node)
        return node

    def call(self, offset: int) -> Call | None:
        """The call, or anything of that shape, whose name starts at `offset`. It may be a macro's."""
        source = self._source
        name = Span(offset, offset + len(source.word_at(offset)))
        template = self.template_arguments(name.end)
        opening = source.next_offset(template.end + 1 if template else name.end)
        code = source.code_at(offset)
        closing = brackets.closing(code, opening) if code[opening : opening + 1] == b"(" else None
        return None if closing is None else Call(name, opening, closing, self.arguments(opening + 1, closing))

    def template_arguments(self, name_end: int) -> Span | None:
        """What stands between the angle brackets that follow a name."""
        opening, code = self._source.next_offset(name_end), self._source.code
        closing = brackets.closing_angle(code, opening) if code[opening : opening + 1] == b"<" else None
        return None if closing is None else Span(opening + 1, closing)

    def arguments(self, start: int, end: int) -> tuple[Span, ...]:
        """The comma-separated expressions or types in a range, trimmed."""
        source, code = self._source, self._source.code_at(start)
        first, *others = brackets.split_at_commas(code, start, end)
        pieces = [first]
        for piece in others:
            if code.find(b"<", *pieces[-1]) >= 0 and self._is_in_template(piece.start - 1, start):
                pieces[-1] = Span(pieces[-1].start, piece.end)
            else:
                pieces.append(piece)
        trimmed = tuple(source.trimmed(*piece) for piece in pieces)
        return trimmed if others or trimmed[0].start < trimmed[0].end else ()

    def _is_in_template(self, comma: int, floor: int) -> bool:
        """Only the grammar can tell the comma of `f<a, b>(x)` from that of `a < b, c > d`."""
        holder = [*self.enclosing(comma), self.root(comma)][1]
        if holder.type != "template_argument_list" or holder.start_byte < floor:
            return False
        # In an expression no name follows a template's arguments, though the grammar tries that reading.
        return not self._source.word_at(self._source.next_offset(holder.end_byte))
