"""Read the declarations of functions: their names, parameter types and what stands in front."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify.cpp import old_brackets as brackets
from hipify.cpp.lexer import WORD_BYTES
from hipify.cpp.source import Source
from hipify.edits import Span

_TYPE_TOKEN = rb"\w+(?:\s*::\s*\w+)*|[*&<>,\[]"
_IGNORED = frozenset(
    b"const volatile struct enum class __restrict__ __restrict register __grid_constant__".split()
)
_BUILT_IN = frozenset(b"void bool char short int long float double signed unsigned".split())
_TAIL = rb"(?:\s|const\b|override\b|final\b|noexcept\b(?:\s*\([^;{]*\))?|->[^;{=]*|[A-Z_]+\b)*+([{;:=]|\Z)"
_OWNER = rb"(\w+)\s*(?:<[^;{}()]*>)?\s*::\s*~?\Z"
_ACCESS_LABEL = rb"(?s).*\b(?:public|private|protected)\s*:(?!:)"


class Signature(NamedTuple):
    """`start` is at the name's qualifier, if it has one. `owner` is that or the enclosing class."""

    name: Span
    start: int
    specifiers: Span
    owner: bytes
    parameters: tuple[Span, ...]
    types: tuple[bytes, ...]
    body: Span | None
    is_definition: bool


def signature_at(source: Source, name: Span) -> Signature | None:
    """The function that is declared under this name, which may be `operator+`. Local ones do not count."""
    macro = source.syntax.macro_body(name.start)
    code = source.code if macro else source.body
    block = None if macro else source.brackets.block_at(name.start)
    if block and block.kind not in ("namespace", "class"):
        return None
    opening = source.next_offset(name.end)
    if code[opening : opening + 1] == b"<":
        opening = source.next_offset(source.syntax.template_end(opening) or opening)
    closing = brackets.closing(code, opening) if code[opening : opening + 1] == b"(" else None
    tail = closing and re.compile(_TAIL).match(code, closing + 1, macro.end if macro else len(code))
    if not closing or not tail:
        return None
    first = brackets.statement_start(code, name.start, macro.start if macro else 0)
    qualified = re.compile(_OWNER).search(code, max(first, name.start - 128), name.start)
    start = qualified.start() if qualified else name.start - (code[name.start - 1 : name.start] == b"~")
    owner = qualified[1] if qualified else block.name if block and block.kind == "class" else b""
    if label := re.compile(_ACCESS_LABEL).match(code, first, start):
        first = label.end()
    if not _are_specifiers(code[first:start], is_constructor=code[name.start : name.end] == owner):
        return None
    parameters = _parameters(source, opening + 1, closing)
    end = brackets.closing(code, tail.start(1)) if tail[1] == b"{" else None
    types = tuple(parameter_type(code[slice(*span)]) for span in parameters)
    body = Span(tail.start(1), end + 1) if end else None
    return Signature(name, start, Span(first, start), owner, parameters, types, body, tail[1] in (b"{", b":"))


def signatures_of(source: Source, word: bytes) -> Iterator[Signature]:
    found = (signature_at(source, Span(offset, offset + len(word))) for offset in source.find(word))
    return (signature for signature in found if signature)


def _are_specifiers(text: bytes, is_constructor: bool) -> bool:
    """The text in front of the name is a return type, and not an expression that the name is called in."""
    text = text.strip()
    if not text or text.endswith(b")"):
        return is_constructor
    if text.count(b"(") != text.count(b")") or re.search(rb"\breturn\b|=[^>]*\Z", text):
        return False
    return text[-1] in WORD_BYTES or (text[-1:] in b"*&>" and not text.endswith(b"->"))


def _parameters(source: Source, start: int, end: int) -> tuple[Span, ...]:
    joined: list[Span] = []
    code = source.code
    for piece in brackets.split_at_commas(code, start, end):
        if joined and code.count(b"<", *joined[-1]) > code.count(b">", *joined[-1]):
            joined[-1] = Span(joined[-1].start, piece.end)
        else:
            joined.append(piece)
    return tuple(source.trimmed(*span) for span in joined if code[slice(*span)].strip() not in (b"", b"void"))


def parameter_type(parameter: bytes) -> bytes:
    """The type without its name, its default, `const` or `&`: enough to tell overloads apart."""
    written, is_array, _ = parameter.partition(b"=")[0].partition(b"[")
    tokens = [token for token in re.findall(_TYPE_TOKEN, written) if token not in _IGNORED]
    if len(tokens) > 1 and tokens[-1][0] in WORD_BYTES and tokens[-1] not in _BUILT_IN:
        tokens.pop()
    return b"".join(token for token in tokens if token != b"&") + b"*" * bool(is_array)


def parameter_name(source: Source, parameter: Span) -> bytes:
    return source.token_before(parameter.end)
