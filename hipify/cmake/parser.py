"""Read CMake with tree-sitter into a flat list of commands."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from tree_sitter import Language, Node, Parser

from hipify.cmake.syntax import Argument, Command
from hipify.encoding import to_name

_MOST_NESTED = 200
# A template's `@PACKAGE_INIT@` stands where a command would.
_PLACEHOLDER_LINE = rb"(?m)^[ \t]*+@\w+@(?=[ \t]*+(?:#.*)?\r?$)"
# The grammar rejects some references and escapes that CMake takes. We need only the bounds of arguments.
_OPAQUE = rb"\$\(\w*\)|\\[^\n]|[$@\x00\x80-\xff]+"
_REST_OF_LINE = r"[ \t]*+(?:#(?!\[=*\[)[^\n]*+)?\r?\n"


class ParseError(Exception):
    def __init__(self, offset: int, cause: str = "this is not valid CMake") -> None:
        super().__init__(cause)
        self.offset = offset


@cache
def _language() -> Language:
    """Loaded on first use, so that a run on C++ alone does not pay for it."""
    return Language(import_module("tree_sitter_cmake").language())


def parse(data: bytes) -> tuple[list[Command], str]:
    """The commands, and the text after the last one's line."""
    masked = _masked(data)
    root = Parser(_language()).parse(masked).root_node
    if root.has_error:
        raise ParseError(_first_error(root))
    commands: list[Command] = []
    done = 0
    for node in _command_nodes(root):
        command = _command(node, data)
        command.lead = _after_line(commands, _text(data, done, node.start_byte))
        commands.append(command)
        done = node.end_byte
    return commands, _after_line(commands, _text(data, done, len(data)))


def _masked(data: bytes) -> bytes:
    data = re.sub(_PLACEHOLDER_LINE, lambda match: b"#" * len(match[0]) if match[0] else b"", data)
    return re.sub(_OPAQUE, lambda match: b"_" * len(match[0]), data)


def _text(data: bytes, start: int, end: int) -> str:
    return to_name(data[start:end])


def _after_line(commands: list[Command], gap: str) -> str:
    """Give the last command the rest of its line, and return what is left."""
    rest = re.match(_REST_OF_LINE, gap) if commands else None
    if not rest:
        return gap
    commands[-1].tail = rest[0]
    return gap[rest.end() :]


def _first_error(node: Node) -> int:
    while child := next((child for child in node.children if child.has_error), None):
        node = child
    return node.start_byte


def _command_nodes(root: Node) -> Iterator[Node]:
    pending = [(root, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > _MOST_NESTED:
            raise ParseError(node.start_byte, f"blocks are nested more than {_MOST_NESTED} deep")
        if node.type.endswith("_command"):
            yield node
        else:
            pending += ((child, depth + (node.type == "body")) for child in reversed(node.named_children))


def _command(node: Node, data: bytes) -> Command:
    opening = data.index(b"(", node.start_byte) + 1
    args = []
    done = opening
    for start, end in _whole_expressions(_argument_spans(node, opening), data):
        args.append(Argument(_text(data, start, end), _text(data, done, start), start))
        done = end
    head, close = _text(data, node.start_byte, opening), _text(data, done, node.end_byte)
    return Command(head, args, close, node.start_byte)


def _argument_spans(command: Node, opening: int) -> list[tuple[int, int]]:
    """The grammar splits `-DX="a b"` in two, so pieces that touch are joined."""
    spans: list[tuple[int, int]] = []
    joinable = False
    for child in command.children[:-1]:
        for piece in child.children if child.type == "argument_list" else [child]:
            if piece.start_byte < opening or piece.type.endswith("comment"):
                continue
            start, is_word = piece.start_byte, piece.type == "argument"
            if joinable and is_word and spans[-1][1] == start:
                start = spans.pop()[0]
            spans.append((start, piece.end_byte))
            joinable = is_word
    return spans


def _whole_expressions(spans: list[tuple[int, int]], data: bytes) -> list[tuple[int, int]]:
    """Join the arguments that one unquoted generator expression is spread over."""
    joined: list[tuple[int, int]] = []
    depth = first = 0
    for start, end in spans:
        if depth == 0:
            first = len(joined)
        joined.append((start, end))
        if depth or data[start] not in b'"[':
            depth = max(0, depth + data.count(b"$<", start, end) - data.count(b">", start, end))
        if depth == 0:
            joined[first:] = [(joined[first][0], end)]
    return joined
