"""Macro definitions, and the expansion of their uses."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hipify.cpp import lexer
from hipify.cpp.directives import Directive
from hipify.cpp.source import Source
from hipify.edits import Span

_TOKEN = re.compile(
    rb"""(?:u8|[uUL])?R?"[^"]*"|'[^']*'|\.?\d(?:[eEpP][-+]|[\w.'])*|%b+"""
    rb"|##|::|->|\.\.\.|<<|>>|&&|\|\||\+\+|--|[-+*/%%&|^<>=!]=|\S" % lexer.WORD_CLASS
)
_PASTED = re.compile(rb"\b\w++(?:\s*+##\s*+\w++)+")
# Macros can be written whose expansion grows exponentially.
_MOST_TOKENS = 4_000
_DEEPEST = 40


class Macro(NamedTuple):
    name: bytes
    parameters: tuple[bytes, ...] | None
    """None for an object-like macro. A last `...` is named `__VA_ARGS__`."""
    body: tuple[bytes, ...]
    is_variadic: bool = False
    path: str = ""
    span: Span = Span(0, 0)
    """Where the body stands in its file."""


class Paste(NamedTuple):
    """One `a ## b ## c`. A piece is literal text, or the index of a parameter."""

    macro: str
    pieces: tuple[str | int, ...]
    offsets: tuple[int, ...] = ()

    def spelled(self, arguments: list[str]) -> list[str] | None:
        """The pieces with the arguments of an invocation filled in."""
        if any(isinstance(piece, int) and piece >= len(arguments) for piece in self.pieces):
            return None
        return [arguments[piece] if isinstance(piece, int) else piece for piece in self.pieces]


def token_spans(code: bytes, start: int, end: int) -> Iterator[Span]:
    return (Span(*match.span()) for match in _TOKEN.finditer(code, start, end))


def tokens(text: bytes) -> list[bytes]:
    """Literals keep their content, and comments go."""
    return [text[match.start() : match.end()] for match in _TOKEN.finditer(lexer.blank(text))]


def definition(source: Source, directive: Directive) -> Macro:
    """What a `#define` says."""
    name, span = source.word_at(directive.rest), source.body_of(directive)
    head = source.code[directive.rest + len(name) : span.start]
    written = [each.strip() for each in head[1:-1].split(b",") if each.strip()]
    names = tuple(each.rstrip(b". \t") or b"__VA_ARGS__" for each in written)
    body = tuple(source.text[each.start() : each.end()] for each in _TOKEN.finditer(source.code, *span))
    return Macro(name, names if head else None, body, b"..." in head, source.path, span)


def pastes_in(source: Source) -> Iterator[Paste]:
    for directive in source.directives if b"##" in source.code else ():
        if directive.keyword == b"define" and source.code.find(b"##", directive.rest, directive.end) >= 0:
            macro = definition(source, directive)
            names = macro.parameters or ()
            for chain in _PASTED.finditer(source.code, *macro.span):
                words = list(lexer.WORD.finditer(source.code, *chain.span()))
                pieces = (names.index(word[0]) if word[0] in names else word[0].decode() for word in words)
                yield Paste(
                    macro.name.decode(errors="replace"), tuple(pieces), tuple(word.start() for word in words)
                )


def expand(words: Sequence[bytes], find: Callable[[bytes], Macro | None]) -> list[bytes] | None:
    """The tokens with every macro that `find` knows replaced. None if that does not end soon."""
    try:
        return _Expander(find).expand([(word, frozenset()) for word in words], 0)
    except OverflowError:
        return None


_Token = tuple[bytes, frozenset[bytes]]
"""A token, and the macros that it came from, which are not expanded in it again."""


class _Expander:
    def __init__(self, find: Callable[[bytes], Macro | None]) -> None:
        self._find = find
        self._budget = _MOST_TOKENS

    def expand(self, given: list[_Token], depth: int) -> list[bytes]:
        pending, done = given[::-1], []
        while pending:
            word, hidden = pending.pop()
            self._budget -= 1
            if self._budget < 0 or depth > _DEEPEST:
                raise OverflowError
            macro = None if word in hidden else self._find(word)
            if macro is None or (macro.parameters is not None and (not pending or pending[-1][0] != b"(")):
                done.append(word)
                continue
            arguments = {} if macro.parameters is None else _take_arguments(macro, pending)
            hidden |= {word}
            pending += [(each, hidden) for each in reversed(self._substitute(macro.body, arguments, depth))]
        return done

    def _substitute(
        self, body: tuple[bytes, ...], arguments: dict[bytes, list[_Token]], depth: int
    ) -> list[bytes]:
        result: list[bytes] = []
        for before, word, after in zip((b"", *body), body, (*body[1:], b""), strict=False):
            if word == b"##" or (word == b"#" and after in arguments):
                continue
            written = [each for each, _ in arguments[word]] if word in arguments else [word]
            if word in arguments and before == b"#":
                written = [b'"%s"' % b"".join(written).replace(b"\\", b"\\\\").replace(b'"', b'\\"')]
            elif word in arguments and b"##" not in (before, after):
                written = self.expand(arguments[word], depth + 1)
            if before == b"##" and result[-1:] == [b","]:
                result[-1:] = [b",", *written] if written else []
            elif before == b"##" and result and written:
                result[-1:] = [result[-1] + written[0], *written[1:]]
            else:
                result += written or [b""]
        return [word for word in result if word]


def _take_arguments(macro: Macro, pending: list[_Token]) -> dict[bytes, list[_Token]]:
    names = macro.parameters or ()
    values: list[list[_Token]] = [[]]
    pending.pop()
    depth = 0
    while pending and (depth or pending[-1][0] != b")"):
        token = pending.pop()
        depth += (token[0] == b"(") - (token[0] == b")")
        if token[0] == b"," and not depth and not (macro.is_variadic and len(values) == len(names)):
            values.append([])
        else:
            values[-1].append(token)
    del pending[-1:]
    return {name: values[index] if index < len(values) else [] for index, name in enumerate(names)}
