"""The words of flag and library lists, inside strings and generator expressions, and their replacement."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hipify.cmake.syntax import Argument, Command

_TOKEN = r"(?s)\\\r?\n|\\.|\$<|SHELL:|[^\\$<>;:,\"'#\s]+|."
_WRAPPER = r"\$<(?:\$[<{]|[01]:|IF:|(?:DEVICE_LINK|HOST_LINK|BUILD_INTERFACE|INSTALL_INTERFACE|LINK_ONLY):)"
_GPU_TEST = (
    r"(?<!NOT:)\$<(?:(?:COMPILE|LINK)_LANG(?:UAGE|_AND_ID):[\w,]*?\b{0}\b|{0}_COMPILER_ID:)|DEVICE_LINK"
)
# Mark what was deleted until the separators next to it are cleaned up. No input decodes to a high surrogate.
_GONE = "\ud800"
EMPTY = "\ud801"
"""A replacement that removes a word but keeps its argument, as an empty string."""


class Wrapper:
    """A generator expression that passes its content on, such as `$<condition:content>`."""

    __slots__ = ("end", "for_gpu", "is_choice", "outer", "start")

    def __init__(self, start: int, condition: str, outer: Wrapper | None, language: str) -> None:
        self.start, self.end, self.outer = start, 0, outer
        self.is_choice = condition.startswith("$<IF:")
        self.for_gpu: bool = bool(outer and outer.for_gpu) or (
            not self.is_choice and re.search(_GPU_TEST.format(language), condition) is not None
        )


class Word(NamedTuple):
    """`start` and `end` are offsets in the argument's value."""

    text: str
    arg: Argument
    start: int
    end: int
    wrapper: Wrapper | None = None
    shell: bool = False

    @property
    def for_gpu(self) -> bool:
        return bool(self.wrapper and self.wrapper.for_gpu)


def words(args: Iterable[Argument], language: str = "CUDA") -> list[Word]:
    found = []
    for arg in args:
        value = arg.value
        if re.fullmatch(r"[\w./=+${}-]+", value):
            found.append(Word(value, arg, 0, len(value)))
        elif not arg.bracketed:
            found += _Scanner(arg, language).scan()
    return found


class _Scanner:
    def __init__(self, arg: Argument, language: str) -> None:
        self.arg, self.value, self.language = arg, arg.value, language
        self.tokens = [(match.start(), match[0]) for match in re.finditer(_TOKEN, self.value)]
        self.index = 0
        self.wrapper: Wrapper | None = None
        self.shell = False

    def scan(self) -> Iterable[Word]:
        while self.index < len(self.tokens):
            start, token = self.tokens[self.index]
            if token == "#" and not self.arg.quoted:
                self._skip_to("\n")
            elif token == "$<" and re.compile(_WRAPPER).match(self.value, start):
                self.index += 1
                stop = "," if self.value.startswith("$<IF:", start) else ":"
                condition = self.value[start : self._skip_to(stop)]
                self.wrapper = Wrapper(start, condition, self.wrapper, self.language)
                self.index += 1
            elif token == "SHELL:" or self._ends_word(token):
                self._pass(token, start)
            else:
                end = self._skip_word()
                yield Word(self.value[start:end], self.arg, start, end, self.wrapper, self.shell)

    def _pass(self, token: str, start: int) -> None:
        self.shell = token == "SHELL:" or (self.shell and token not in ";>,")
        if token == ">" and self.wrapper:
            self.wrapper.end, self.wrapper = start + 1, self.wrapper.outer
        self.index += 1

    def _ends_word(self, token: str) -> bool:
        if self.wrapper and (token == ">" or (token == "," and self.wrapper.is_choice)):
            return True
        return token == ";" or token.isspace() or (token[0] == "\\" and token[-1] == "\n")

    def _skip_to(self, stop: str) -> int:
        depth = 0
        while self.index < len(self.tokens):
            start, token = self.tokens[self.index]
            if token == stop and (not depth or stop == "\n"):
                return start
            depth += (token == "$<") - (token == ">" and depth > 0)
            self.index += 1
        return len(self.value)

    def _skip_word(self) -> int:
        depth, quoted = 0, False
        while self.index < len(self.tokens):
            start, token = self.tokens[self.index]
            if not depth and not quoted and self._ends_word(token):
                return start
            quoted ^= token in ('"', '\\"', "'")
            depth += (token == "$<") - (token == ">" and depth > 0)
            self.index += 1
        return len(self.value)


def replace_words(command: Command, found: list[Word], changes: Mapping[Word, str]) -> None:
    """An empty replacement removes the word, and with it an expression or argument that it leaves empty."""
    by_argument: dict[Argument, list[Word]] = {word.arg: [] for word in changes}
    for word in found:
        if word.arg in by_argument:
            by_argument[word.arg].append(word)
    emptied = []
    for arg, own in by_argument.items():
        value = _replaced(arg.value, own, changes)
        if value.strip():
            arg.value = value.replace(EMPTY, "")
        else:
            emptied.append(arg)
    command.drop(emptied)


def _replaced(value: str, own: list[Word], changes: Mapping[Word, str]) -> str:
    alive: set[Wrapper] = set()
    for word in own:
        wrapper = word.wrapper if changes.get(word, word.text) else None
        while wrapper and wrapper not in alive:
            alive.add(wrapper)
            wrapper = wrapper.outer
    pieces: list[str] = []
    done = 0
    for word in own:
        if word in changes and word.start >= done:
            start, end, wrapper = word.start, word.end, word.wrapper
            while wrapper and wrapper.end and wrapper not in alive:
                start, end, wrapper = wrapper.start, wrapper.end, wrapper.outer
            pieces += (value[done:start], changes[word] or _GONE)
            done = end
    return _closed_up("".join([*pieces, value[done:]]))


def _closed_up(value: str) -> str:
    """Each removed word takes the separator before it along, or the one after it if it came first."""
    pieces = value.split(_GONE)
    result = [pieces[0]]
    for piece in pieces[1:]:
        last = result.pop()
        before = _without_separator(last)
        if before == last and not (piece[:1] == ";" and last.endswith("SHELL:")):
            piece = piece.lstrip(" \t\r\n;")
        result += (before, piece) if piece else (before,)
    return re.sub(r"SHELL:(?:;|(?=>)|\Z)", "", "".join(result))


def _without_separator(text: str) -> str:
    stripped = text.rstrip(" \t\r\n;")
    if "\n" not in text[len(stripped) :]:
        return stripped
    if "#" in stripped[stripped.rfind("\n") + 1 :]:
        return text  # The line break ends a comment.
    return stripped.removesuffix("\\").rstrip(" \t")
