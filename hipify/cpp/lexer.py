"""Blank what is not code, so that everything else can search plain bytes at the original offsets."""

from __future__ import annotations

import re
from collections.abc import Iterable

# `$` and all non-ASCII bytes can stand in an identifier.
WORD_CLASS = rb"[\w$\x80-\xff]"
WORD_BYTES = frozenset(
    b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$" + bytes(range(128, 256))
)
WORD = re.compile(WORD_CLASS + b"+")
_ONLY_WORDS = bytes(byte if byte in WORD_BYTES else 32 for byte in range(256))
_WORDS_AT_ONCE = 1 << 17

# The first form is the quicker one, for a line that no backslash can continue.
_LINE_COMMENT = rb"//(?:[^\n]*+(?<![\\ \t])|(?>(?:[^\n\\]++|\\[ \t]*+\n|\\)*))"
# Each alternative consumes an unterminated token too, which keeps the scan linear.
_NOT_CODE = re.compile(
    rb"%b(?>(?:\n[ \t]*+%b)*)" % (_LINE_COMMENT, _LINE_COMMENT)
    + rb"""
       | /\*(?>(?:[^*]++|\*(?!/))*)(?:\*/)?
       | "(?>(?:[^"\\\n]++|\\[ \t]*+\n|\\.)*)"?
       | '(?>(?:[^'\\\n]|\\.){1,16})'
       | \\[ \t]*+\n""",
    re.VERBOSE | re.DOTALL,
)
_OPENINGS_AS_QUOTES = bytes.maketrans(b"/'\\", b'"""')
_RAW_PREFIX = rb"(?<![\w$\x80-\xff])(?:u8|[uUL])?R\Z"
_RAW_OPENING = rb'"([^\s()\\]{0,16})\('
_NUMBER_SO_FAR = rb"(?<![\w$\x80-\xff'])\d[\w.']*\Z"
# A double-byte character can end in the byte of a backslash, as Shift-JIS's 0x95 0x5c does. That one escapes
# nothing and continues no line. After whole UTF-8 characters, a backslash is a backslash.
_ENDS_LIKE_A_BACKSLASH = rb"""(?x)(?<![\x80-\xff])
    (?!(?>(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})+)\\)
    ((?>(?:[\xa1-\xdf]|[\x81-\x9f\xe0-\xfc][\x80-\xfc])*)[\x81-\x9f])\\"""
_HEX_DIGITS = frozenset(b"0123456789abcdefABCDEF")
_QUOTE, _APOSTROPHE, _SLASH, _R = b"\"'/R"


def uniform_newlines(text: bytes) -> bytes:
    """`text` with every line ending in a bare line feed, at the same length."""
    return text.replace(b"\r\n", b" \n").replace(b"\r", b"\n") if b"\r" in text else text


def blank(text: bytes, comments: list[tuple[int, int]] | None = None) -> bytearray:
    """`text` with spaces for comments, line continuations and the insides of literals.

    What remains has one line feed for each logical line at most, as the preprocessor sees it.
    `comments` is given the range of each comment.
    """
    lines = uniform_newlines(text)
    if not lines.isascii() and re.search(rb"\\(?<=[\x81-\x9f].)", lines):
        lines = re.sub(_ENDS_LIKE_A_BACKSLASH, rb"\1_", lines)
    code = bytearray(lines)
    # Searching for one byte is several times as fast as searching for any of four.
    find_opening = code.translate(_OPENINGS_AS_QUOTES).find
    end = 0
    while (start := find_opening(_QUOTE, end)) >= 0:
        match = _NOT_CODE.match(lines, start)
        if match is None:
            end = start + 1
            continue
        first, end = lines[start], match.end()
        if first == _QUOTE:
            if lines[start - 1] == _R:
                end = _raw_string_end(text, start) or end
            if end - start > 1:
                code[start + 1 : end] = b'"'.rjust(end - start - 1)
        elif first != _APOSTROPHE:
            code[start:end] = b" " * (end - start)
            if comments is not None and first == _SLASH:
                comments.append((start, end))
        elif lines[start - 1] in _HEX_DIGITS and _ends_with(lines, start, _NUMBER_SO_FAR, 80):
            end = start + 1  # A digit separator, as in 1'000.
        else:
            code[start + 1 : end - 1] = b" " * (end - start - 2)
    return code


def _ends_with(text: bytes, offset: int, pattern: bytes, reach: int) -> bool:
    return re.compile(pattern).search(text, max(0, offset - reach), offset) is not None


def _raw_string_end(text: bytes, quote: int) -> int | None:
    opening = re.compile(_RAW_OPENING).match(text, quote)
    if not opening or not _ends_with(text, quote, _RAW_PREFIX, 3):
        return None
    closing = b")" + opening[1] + b'"'
    found = text.find(closing, opening.end())
    return len(text) if found < 0 else found + len(closing)


def words_of(code: bytes | bytearray) -> set[bytes]:
    """The identifiers in blanked code, and the numbers too if it is small."""
    spaced = bytes(code).translate(_ONLY_WORDS)
    if len(spaced) <= _WORDS_AT_ONCE:
        return set(spaced.split())
    # A generated table holds millions of numbers, which must not all be in memory.
    words: set[bytes] = set()
    start = 0
    while start < len(spaced):
        end = spaced.find(b" ", start + _WORDS_AT_ONCE) % (len(spaced) + 1)
        piece = spaced[start:end]
        if piece.translate(None, b" 0123456789"):
            words.update(word for word in set(piece.split()) if not word[:1].isdigit())
        start = end
    return words


def occurrences(code: bytes, word: bytes) -> list[int]:
    """The offsets at which `word` stands whole."""
    found = []
    size, last = len(word), len(code)
    at = code.find(word)
    while at >= 0:
        end = at + size
        if (at == 0 or code[at - 1] not in WORD_BYTES) and (end == last or code[end] not in WORD_BYTES):
            found.append(at)
        at = code.find(word, end)
    return found


def index_words(code: bytes, words: Iterable[bytes]) -> dict[bytes, list[int]]:
    """The offsets of many words, in one pass."""
    index: dict[bytes, list[int]] = {word: [] for word in words}
    for match in WORD.finditer(code):
        if (offsets := index.get(match[0])) is not None:
            offsets.append(match.start())
    return index
