"""Find the preprocessor's directives."""

from __future__ import annotations

import re
from typing import NamedTuple

from hipify.edits import Span
from hipify.encoding import to_name

_DIRECTIVE = re.compile(rb"#[ \t]*+(\w*+)[ \t]*+([^\n]*+)")
_INCLUDING = frozenset({b"include", b"include_next", b"import"})
_PROSE = frozenset({b"error", b"warning", b"line"})


class Directive(NamedTuple):
    """`start` is at the `#`, `rest` after the keyword and its spaces, `end` after the last token."""

    start: int
    end: int
    keyword: bytes
    rest: int


class Include(NamedTuple):
    """`span` covers the name without its quotes or angle brackets."""

    name: str
    quoted: bool
    span: Span
    directive: Directive


def find_directives(text: bytes, code: bytearray) -> tuple[list[Directive], list[Include]]:
    """Also blanks included paths and `#error` messages in `code`, because they are not code either."""
    directives, includes = [], []
    for match in _DIRECTIVE.finditer(bytes(code)):
        start = match.start()
        if start and code[start - 1] != 10 and code[code.rfind(b"\n", 0, start) + 1 : start].strip():
            continue
        keyword, rest, end = match[1], match.start(2), start + len(match[0].rstrip())
        directive = Directive(start, end, keyword, rest if rest < end else end)
        directives.append(directive)
        if keyword in _INCLUDING and (include := _include(text, directive)):
            includes.append(include)
            first, last = include.span
            code[first:last] = b" " * (last - first)
        elif keyword in _PROSE and rest < end:
            code[rest:end] = b" " * (end - rest)
    return directives, includes


def _include(text: bytes, directive: Directive) -> Include | None:
    opening = text[directive.rest : directive.rest + 1]
    if opening not in (b'"', b"<"):
        return None
    start = directive.rest + 1
    end = text.find(b'"' if opening == b'"' else b">", start, directive.end)
    if end <= start:
        return None
    return Include(to_name(text[start:end]), opening == b'"', Span(start, end), directive)
