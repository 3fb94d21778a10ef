"""The comments that switch off translation or diagnostics, in C++ and in CMake."""

from __future__ import annotations

import re
import sys
from bisect import bisect_right

from hipify.cpp.lexer import uniform_newlines
from hipify.edits import Span

_COMMENT = rb"(?://|/\*|#)[ \t]*+hipify:[ \t]*+(off|on|ignore-file|ignore)\b(?:[ \t]*+\[([^][\n]*+)\])?"


class Suppressions:
    """`hipify: off` and `hipify: on` enclose text that stays as it is.

    `hipify: ignore[code, ...]` silences its own line, or the next when it stands alone;
    `hipify: ignore-file[code, ...]` silences the file. Without a list they silence every code.
    """

    def __init__(self, text: bytes, code: bytes | None = None) -> None:
        """`code` is the lexer's blanked text, which tells a comment from a string that looks like one."""
        self.off: list[Span] = []
        self._ignored: dict[int, set[str]] = {}
        if b"hipify:" not in text:
            return
        text = uniform_newlines(text)
        line, counted, quotes = 1, 0, 0
        for match in re.finditer(_COMMENT, text):
            start = match.start()
            line += text.count(b"\n", counted, start)
            quotes += code.count(b'"', counted, start) if code else 0
            counted = start
            if quotes % 2 == 0:
                alone = not text[max(text.rfind(b"\n", 0, start) + 1, start - 256) : start].strip()
                self._record(match, line + alone)

    def _record(self, match: re.Match[bytes], line: int) -> None:
        is_off = bool(self.off) and self.off[-1].end == sys.maxsize
        if match[1] == b"off" and not is_off:
            self.off.append(Span(match.start(), sys.maxsize))
        elif match[1] == b"on" and is_off:
            self.off[-1] = Span(self.off[-1].start, match.end())
        elif match[1].startswith(b"ignore"):
            codes = (match[2] or b"*").decode(errors="replace").replace(",", " ").split()
            self._ignored.setdefault(0 if match[1] == b"ignore-file" else line, set()).update(codes)

    def is_off(self, offset: int) -> bool:
        index = bisect_right(self.off, (offset, sys.maxsize)) - 1
        return index >= 0 and offset < self.off[index].end

    def ignores(self, line: int, code: str) -> bool:
        return any(self._ignored.get(place, set()) & {code, "*"} for place in (0, line))
