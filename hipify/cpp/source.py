"""One C++ file, lexed, with the small searches that rules make in it."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Set
from functools import cached_property

from hipify.cpp import lexer
from hipify.cpp.conditionals import Conditionals
from hipify.cpp.directives import Directive, find_directives
from hipify.cpp.launches import Launch, find_chevrons
from hipify.cpp.lexer import WORD, WORD_BYTES
from hipify.edits import Span

_SPACE = frozenset(b" \t\n\f\v")
_LINE_END = re.compile(rb"\r\n?|\n")
_NOT_SPACE = re.compile(rb"\S")
# Up to this offset, counting line ends each time is quicker than indexing them all.
_COUNTED_LINES = 1 << 15
_SPACES_AT_ONCE = 128
_LONGEST_NAME = 8
_STRING = re.compile(rb'"( *+)"')
_SEARCHES_BEFORE_INDEXING = 300
_NOT_A_SCOPE = frozenset(
    b"""return else case using const typename do throw namespace new delete struct class enum public private
    protected static inline extern constexpr volatile typedef friend virtual void bool char short int long
    float double unsigned auto sizeof operator __device__ __host__ __global__ __shared__ __constant__
    __forceinline__""".split()
)

SOURCE_SUFFIXES = frozenset({".cu", ".hip", ".c", ".cc", ".cpp", ".cxx", ".c++"})


class Source:
    """`text` is the file. `code` has the same offsets, but spaces for comments, line continuations,
    included paths and the insides of literals, and `\\n` for every kind of line end."""

    def __init__(self, text: bytes, path: str = "") -> None:
        self.text = text
        self.path = path
        self.suffix = "." + path.rpartition(".")[2].lower()
        code = lexer.blank(text)
        self.directives, self.includes = find_directives(text, code)
        self.code = bytes(code)
        self.words = lexer.words_of(self.code)
        self._present: dict[frozenset[bytes], frozenset[bytes]] = {}
        self._before: dict[bytes, bytes] = {}
        self._offsets: dict[bytes, list[int]] = {}
        self._directive_starts = [directive.start for directive in self.directives]

    @cached_property
    def launches(self) -> list[Launch]:
        found = find_chevrons(self.code, lambda offset: (self.directive_at(offset) or (0, 0))[1])
        return [each for each in found if self.token_before(each.opening.start) != b"operator"]

    @cached_property
    def conditionals(self) -> Conditionals:
        return Conditionals(self.code, self.directives)

    @cached_property
    def body(self) -> bytes:
        """`code` with the directives blanked too."""
        body = bytearray(self.code)
        for start, end, _, _ in self.directives:
            body[start:end] = b" " * (end - start)
        return bytes(body)

    @cached_property
    def newline(self) -> bytes:
        """The file's own line ending."""
        match = _LINE_END.search(self.text)
        return match[0] if match else b"\n"

    def find(self, word: bytes) -> list[int]:
        """The offsets of an identifier."""
        if word not in self.words:
            return []
        offsets = self._offsets.get(word)
        if offsets is None and len(self._offsets) >= _SEARCHES_BEFORE_INDEXING:
            self._offsets = lexer.index_words(self.code, self.words)  # One search for each is quadratic.
            offsets = self._offsets[word]
        elif offsets is None:
            offsets = self._offsets[word] = lexer.occurrences(self.code, word)
        return offsets

    def find_all(self, words: Set[bytes]) -> Iterator[tuple[bytes, int]]:
        """Each occurrence of any of `words`, grouped by word."""
        return ((word, offset) for word in sorted(self.words & words) for offset in self.find(word))

    def present(self, words: frozenset[bytes]) -> frozenset[bytes]:
        """Those of a large, lasting set of words that occur. The answer is kept."""
        if words not in self._present:
            self._present[words] = words & self.words
        return self._present[words]

    def bytes_before(self, word: bytes) -> bytes:
        """For each occurrence of an identifier, the last byte of the token before it."""
        if word not in self._before:
            code, previous_end = self.code, self.previous_end
            self._before[word] = bytes([code[previous_end(offset) - 1] for offset in self.find(word)])
        return self._before[word]

    def word_at(self, offset: int) -> bytes:
        match = WORD.match(self.code, offset)
        return match[0] if match else b""

    def next_offset(self, offset: int) -> int:
        """Where the first token at or after `offset` starts."""
        match = _NOT_SPACE.search(self.code, offset)
        return match.start() if match else len(self.code)

    def previous_end(self, offset: int) -> int:
        """Where the last token before `offset` ends."""
        code = self.code
        while offset and code[offset - 1] in _SPACE:
            if offset > 1 and code[offset - 2] not in _SPACE:
                return offset - 1
            start = offset - _SPACES_AT_ONCE if offset > _SPACES_AT_ONCE else 0
            offset = start + len(code[start:offset].rstrip())
        return offset

    def token_after(self, offset: int) -> bytes:
        """The word, `::`, `->`, `##` or single character that follows."""
        start = self.next_offset(offset)
        pair = self.code[start : start + 2]
        return pair if pair in (b"::", b"->", b"##") else self.word_at(start) or pair[:1]

    def token_before(self, offset: int) -> bytes:
        """The word, `::`, `->`, `##` or single character that precedes."""
        code = self.code
        start = end = self.previous_end(offset)
        while start and code[start - 1] in WORD_BYTES:
            start -= 1
        if start < end:
            return code[start:end]
        pair = code[end - 2 if end > 1 else 0 : end]
        return pair if pair in (b"::", b"->", b"##") else pair[-1:]

    def tokens_before(self, offset: int, count: int) -> list[bytes]:
        """In the order of the text. They are empty before the start of the file."""
        tokens = []
        for _ in range(count):
            tokens.append(self.token_before(offset))
            offset = self.previous_end(offset) - len(tokens[-1])
        return tokens[::-1]

    def name_chain(self, offset: int) -> list[Span]:
        """The words of the `a::b::c` that starts at `offset`."""
        parts = [Span(offset, offset + len(self.word_at(offset)))]
        while self.token_after(parts[-1].end) == b"::" and len(parts) < _LONGEST_NAME:
            start = self.next_offset(self.next_offset(parts[-1].end) + 2)
            if not (word := self.word_at(start)):
                break
            parts.append(Span(start, start + len(word)))
        return parts

    def is_tested_for_presence(self, offset: int) -> bool:
        """The macro at `offset` follows `defined`, `#ifdef` or one of their kin."""
        first, second = self.tokens_before(offset, 2)
        return second.endswith((b"ifdef", b"ifndef")) or (first if second == b"(" else second) == b"defined"

    def pragma_at(self, offset: int) -> bytes:
        """The first word of the `#pragma` that holds `offset`."""
        directive = self.directive_at(offset)
        return self.word_at(directive.rest) if directive and directive.keyword == b"pragma" else b""

    def strings(self, start: int = 0, end: int | None = None) -> Iterator[Span]:
        """What stands between the quotes of each string literal."""
        return (Span(*match.span(1)) for match in _STRING.finditer(self.code, start, end or len(self.code)))

    def qualifier(self, offset: int) -> Span | None:
        """The `b` of `a::b::name`, for the name at `offset`. Empty for `::name`."""
        if self.token_before(offset) != b"::":
            return None
        colons = self.previous_end(offset) - 2
        token, end = self.token_before(colons), self.previous_end(colons)
        is_word = token[:1] and token[0] in WORD_BYTES and token not in _NOT_A_SCOPE
        # Before a space, a macro is the more likely to be a specifier, or the one that is being defined.
        is_apart = end < colons and (token.isupper() or self.is_code(end - 1) != self.is_code(offset))
        if token == b">" or (is_word and not is_apart):
            return Span(end - len(token), end)
        return Span(colons, colons)

    def is_member(self, offset: int) -> bool:
        """The name at `offset` follows `.` or `->`."""
        end = self.previous_end(offset)
        return self.code.endswith((b".", b"->"), 0, end) and not self.code.endswith(b"...", 0, end)

    def may_be_global(self, offset: int) -> bool:
        """The name at `offset` is code, and follows no object, class or namespace."""
        scope = self.qualifier(offset)
        return self.is_code(offset) and not self.is_member(offset) and not (scope and scope.start < scope.end)

    def trimmed(self, start: int, end: int) -> Span:
        """The range without the spaces and comments at its ends."""
        start = min(self.next_offset(start), end)
        return Span(start, max(start, self.previous_end(end)))

    def directive_at(self, offset: int) -> Directive | None:
        index = bisect_right(self._directive_starts, offset) - 1
        return self.directives[index] if index >= 0 and offset < self.directives[index].end else None

    def after_last_directive(self, offset: int) -> int:
        """The first place that is the same to the preprocessor as `offset`."""
        index = bisect_right(self._directive_starts, offset) - 1
        return min(offset, self.directives[index].end) if index >= 0 else -1

    def code_at(self, offset: int) -> bytes:
        """`code` inside a directive, and `body` outside."""
        return self.code if self.directive_at(offset) else self.body

    def body_of(self, define: Directive) -> Span:
        """The replacement text of a `#define`."""
        start = define.rest + len(self.word_at(define.rest))
        if self.code[start : start + 1] == b"(":
            start = self.code.find(b")", start, define.end) + 1 or define.end
        return Span(start, define.end)

    def macro_body(self, offset: int) -> Span | None:
        """The replacement text that holds `offset`."""
        directive = self.directive_at(offset)
        body = self.body_of(directive) if directive and directive.keyword == b"define" else None
        return body if body and body.start <= offset else None

    def is_code(self, offset: int) -> bool:
        """It stands outside directives, or in a macro's body."""
        return not self.directive_at(offset) or self.macro_body(offset) is not None

    @cached_property
    def macro_directives(self) -> dict[bytes, list[Directive]]:
        """Each macro's `#define` and `#undef` lines."""
        found: dict[bytes, list[Directive]] = {}
        for directive in self.directives:
            if directive.keyword in (b"define", b"undef"):
                found.setdefault(self.word_at(directive.rest), []).append(directive)
        return found

    def directives_before(self, macro: bytes, offset: int) -> list[Directive]:
        found = self.macro_directives.get(macro, [])
        return found[: bisect_right(found, offset, key=lambda directive: directive.end)]

    def find_text(self, text: bytes, start: int = 0, end: int | None = None) -> Iterator[int]:
        """The offsets of a piece of punctuation."""
        offset = start - 1
        while (offset := self.code.find(text, offset + 1, end)) >= 0:
            yield offset

    def find_token(self, token: bytes) -> Iterable[int]:
        return self.find(token) if token[:1].isalpha() else self.find_text(token)

    def line_end(self, offset: int) -> int:
        """The offset after the line ending of the logical line that holds `offset`."""
        end = self.code.find(b"\n", offset)
        return len(self.code) if end < 0 else end + 1

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column in bytes, both from 1."""
        if offset < _COUNTED_LINES and self.text.find(b"\r", 0, offset) < 0:
            return self.text.count(b"\n", 0, offset) + 1, offset - self.text.rfind(b"\n", 0, offset)
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def offset_of(self, line: int, column: int) -> int:
        return self._line_starts[line - 1] + column - 1

    @cached_property
    def _line_starts(self) -> array[int]:
        starts = array("l", [0])
        starts.extend(map(re.Match.end, re.finditer(b"\n", lexer.uniform_newlines(self.text))))
        return starts
