"""Commands and arguments that keep the blanks and comments around them, so printing loses nothing."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

Line = tuple[str, ...]
"""A command to be written: its name, then each argument as it is spelled."""

OPENERS = frozenset({"if", "foreach", "while", "function", "macro", "block"})
BRANCHES = frozenset({"elseif", "else"})
CLOSERS = frozenset(f"end{name}" for name in OPENERS)
SCOPES = frozenset({"PRIVATE", "PUBLIC", "INTERFACE"})


class Argument:
    """`lead` is what stands between it and the argument before. `offset` is its place in the input."""

    __slots__ = ("lead", "offset", "text")

    def __init__(self, text: str, lead: str = " ", offset: int = 0) -> None:
        self.text, self.lead, self.offset = text, lead, offset

    @property
    def quoted(self) -> bool:
        return len(self.text) > 1 and self.text[0] == self.text[-1] == '"'

    @property
    def bracketed(self) -> bool:
        return self.text[:1] == "[" and self.text[1:].lstrip("=")[:1] == "["

    @property
    def value(self) -> str:
        """The text without its quotes. Escapes and references stay as they are written."""
        return self.text[1:-1] if self.quoted else self.text

    @value.setter
    def value(self, value: str) -> None:
        self.text = f'"{value}"' if self.quoted or not value else value


class Command:
    """One command. `lead` holds the comments and blanks before it, and `tail` the rest of its last line."""

    __slots__ = ("args", "block", "close", "frozen", "head", "lead", "name", "offset", "original", "tail")

    def __init__(self, head: str, args: list[Argument], close: str = ")", offset: int = 0) -> None:
        self.head, self.args, self.close, self.offset = head, args, close, offset
        self.name = head.rstrip("( \t").lower()
        self.lead = self.tail = ""
        self.original = self.line
        self.block: Command | None = None
        """The command that opens the branch, loop or function around this one."""
        self.frozen = False
        """No rule may read or change it."""

    @property
    def values(self) -> list[str]:
        return [arg.value for arg in self.args]

    @property
    def line(self) -> Line:
        return (self.name, *(arg.text for arg in self.args))

    @property
    def is_edited(self) -> bool:
        return self.line != self.original

    @property
    def text(self) -> str:
        """All arguments, as they are spelled."""
        return " ".join(arg.text for arg in self.args)

    @property
    def first(self) -> str:
        return self.args[0].value if self.args else ""

    @property
    def indent(self) -> str:
        return self.lead[len(self.lead.rstrip(" \t")) :]

    def __str__(self) -> str:
        args = "".join(arg.lead + arg.text for arg in self.args)
        return f"{self.lead}{self.head}{args}{self.close}{self.tail}"

    def spelled(self, name: str) -> str:
        """Another command's name, in the letter case of this one."""
        return name.upper() if self.head.isupper() else name

    def insert(self, index: int, *texts: str) -> None:
        new = [Argument(text, " ", self.offset) for text in texts]
        if new and index == 0:
            new[0].lead = ""
            if self.args:
                new[0].lead, self.args[0].lead = self.args[0].lead, " "
        self.args[index:index] = new

    def insert_after(self, additions: Mapping[Argument, Sequence[str]]) -> None:
        args = []
        for arg in self.args:
            args += [arg, *(Argument(text, " ", arg.offset) for text in additions.get(arg, ()))]
        self.args = args

    def drop(self, unwanted: Iterable[Argument]) -> None:
        """Remove arguments. Their comments stay, and so does a line break that others still need."""
        gone = set(unwanted)
        if not gone:
            return
        kept: list[Argument] = []
        carried: str | None = None
        for arg in self.args:
            if carried is not None:
                arg.lead = _merged(carried, arg.lead) if kept or "#" in carried + arg.lead else carried
            carried = arg.lead if arg in gone else None
            if carried is None:
                kept.append(arg)
        if carried is not None and "#" in carried:
            self.close = _merged(carried, self.close[:-1]) + ")"
        self.args = kept


def _merged(first: str, second: str) -> str:
    """What separates two arguments once the one between them is gone."""
    if "#" not in first:
        return second if "\n" in second or "#" in second or "\n" not in first else first
    if "\n" in second and "\n" in first and "#" not in second[: second.index("\n")]:
        return first.rstrip(" \t") + second[second.index("\n") + 1 :]
    return first + second.lstrip(" \t")


def is_true(value: str) -> bool:
    return value.upper() in ("1", "ON", "YES", "TRUE", "Y")


def is_false(value: str) -> bool:
    return value.upper() in ("0", "OFF", "NO", "FALSE", "N", "")


def quote(text: str) -> str:
    """An argument whose value is exactly `text`."""
    if re.fullmatch(r"[\w./:+-]+", text):
        return text
    return '"' + re.sub(r'[\\"$;]', r"\\\g<0>", text).replace("\n", "\\n") + '"'
