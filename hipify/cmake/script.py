"""One CMake file while the rules work on it."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipify.cmake.parser import parse
from hipify.cmake.syntax import BRANCHES, CLOSERS, OPENERS, Argument, Command, Line
from hipify.encoding import from_name

_KEPT = ("hipify:", "[[", "]]", "[=", "=]")  # The last four may be parts of a comment of several lines.


class Report(NamedTuple):
    offset: int
    code: str
    message: str


class Script:
    """Arguments change at once. Commands are added and removed by `settle`, which runs after each rule."""

    def __init__(self, data: bytes, path: str, reverse: bool) -> None:
        self.path, self.reverse = path, reverse
        self.language = "HIP" if reverse else "CUDA"
        """The language that is being translated from."""
        self.newline = "\r\n" if b"\r\n" in data[: data.find(b"\n") + 1] else "\n"
        self._unterminated = not data.endswith(b"\n")
        self.commands, self._trailer = parse(data + self.newline.encode() * self._unterminated)
        self.reports: list[Report] = []
        self.support: set[str] = set()
        self.needs_toolkit: list[Command] = []
        """The commands that now use the toolkit's package, which the project may never have looked for."""
        self.emptied: set[Command] = set()
        """The branches and loops from which a command was removed."""
        self._before: dict[Command, list[Command]] = {}
        self._after: dict[Command, list[Command]] = {}
        self._removed: set[Command] = set()
        self._renamed = False
        self._index()

    def __iter__(self) -> Iterator[Command]:
        return (command for command in self.commands if not command.frozen)

    def __bytes__(self) -> bytes:
        text = "".join(map(str, self.commands)) + self._trailer
        text = text.removesuffix(self.newline) if self._unterminated else text
        return from_name(text)

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    @property
    def is_directory_file(self) -> bool:
        """Other files run in their includer's folder, which the text does not tell."""
        return posixpath.basename(self.path).lower() == "cmakelists.txt"

    @property
    def is_installed(self) -> bool:
        """A template or a package's config runs far from the tree, so it cannot use the support files."""
        return self.path.endswith((".in", "Config.cmake", "-config.cmake")) and not self.path.endswith(
            "/Config.cmake"
        )

    def named(self, *names: str) -> list[Command]:
        return [command for name in names for command in self._by_name.get(name, ()) if not command.frozen]

    def position(self, command: Command) -> int:
        return self._positions[command]

    def neighbour(self, command: Command, step: int) -> Command | None:
        index = self._positions[command] + step
        return self.commands[index] if 0 <= index < len(self.commands) else None

    def end_of(self, opener: Command) -> Command:
        """The command that closes a block."""
        after = self.commands[self._positions[opener] + 1 :]
        return next(c for c in after if c.name in CLOSERS and c.block is opener.block)

    def report(self, place: Command | Argument, code: str, message: str) -> None:
        self.reports.append(Report(place.offset, code, message))

    def insert_before(self, anchor: Command, lines: Sequence[Line]) -> None:
        waiting = {command.line for command in self._before.get(anchor, [])}
        if not waiting.issuperset(lines) and not self.preceding(anchor, lines):
            self._before.setdefault(anchor, []).extend(self._written(anchor, lines))

    def insert_after(self, anchor: Command, lines: Sequence[Line]) -> None:
        if lines and not self.following(anchor, lines):
            self._after.setdefault(anchor, []).extend(self._written(anchor, lines))

    def add_last_line(self, comment: str) -> None:
        self._trailer += comment + self.newline

    def preceding(self, anchor: Command, lines: Sequence[Line]) -> list[Command]:
        """The commands just before `anchor`, if they are `lines`."""
        return self._run(self._positions[anchor] - len(lines), lines)

    def following(self, anchor: Command, lines: Sequence[Line]) -> list[Command]:
        """The commands just after `anchor`, if they are `lines`."""
        return self._run(self._positions[anchor] + 1, lines)

    def remove(self, *commands: Command) -> None:
        self._removed.update(commands)
        self.emptied.update(command.block for command in commands if command.block)

    def rename(self, command: Command, name: str) -> None:
        command.head = command.spelled(name) + command.head[len(command.name) :]
        command.name, self._renamed = name, True

    def replace(self, command: Command, lines: Sequence[Line]) -> None:
        if not lines:
            self.remove(command)
            return
        first, *others = self._written(command, lines)
        self.rename(command, first.name)
        command.args, command.close = first.args, first.close
        self._after.setdefault(command, []).extend(others)

    def settle(self) -> None:
        if not (self._before or self._after or self._removed or self._renamed):
            return
        settled: list[Command] = []
        gone: list[Command] = []
        for anchor in self.commands:
            for command in self._with_insertions(anchor):
                if command in self._removed:
                    gone.append(command)
                    continue
                orphans, gone = self._left_by(gone, command.lead, command.name in CLOSERS | BRANCHES), []
                command.lead = _joined([*orphans, command.lead])
                settled.append(command)
        self._trailer = _joined([*self._left_by(gone, self._trailer, True), self._trailer])
        self.commands, self._before, self._after, self._removed = settled, {}, {}, set()
        self._index()

    def _left_by(self, gone: list[Command], following: str, ends_block: bool) -> list[str]:
        """A comment goes with the commands that it is about: the one beside it, or all of its paragraph."""
        left = []
        is_whole = ends_block or following.strip(" \t") != ""
        for command in reversed(gone):
            if not self.reverse:
                _drop_comments(command, is_whole and command is not self.commands[0])
            left.append(_comments_of(command))
            is_whole |= command.lead.strip(" \t") != ""
        return left[::-1]

    def _with_insertions(self, anchor: Command) -> list[Command]:
        before, after = self._before.get(anchor, []), self._after.get(anchor, [])
        if before:
            before[0].lead, anchor.lead = anchor.lead, anchor.indent
        if after and not anchor.tail:
            anchor.tail = self.newline
        return [*before, anchor, *after]

    def _run(self, start: int, lines: Sequence[Line]) -> list[Command]:
        run = self.commands[start : start + len(lines)] if start >= 0 else []
        return run if [command.line for command in run] == list(lines) else []

    def _written(self, anchor: Command, lines: Sequence[Line]) -> Iterator[Command]:
        depth = 0
        for name, *texts in lines:
            depth -= name in CLOSERS
            command = Command(f"{anchor.spelled(name)}(", [], offset=anchor.offset)
            command.insert(0, *texts)
            command.lead, command.tail = anchor.indent + "  " * depth, self.newline
            depth += name in OPENERS
            yield command

    def _index(self) -> None:
        self._renamed = False
        self._positions = {command: index for index, command in enumerate(self.commands)}
        self._by_name: dict[str, list[Command]] = {}
        block: Command | None = None
        for command in self.commands:
            self._by_name.setdefault(command.name, []).append(command)
            if block and (command.name in CLOSERS or command.name in BRANCHES):
                block = block.block
            command.block = block
            if command.name in OPENERS or command.name in BRANCHES:
                block = command


def _drop_comments(command: Command, also_above: bool) -> None:
    """Directives for hipify stay, and so do comments that a blank line sets apart, such as a licence."""
    if "#" in command.tail and "hipify:" not in command.tail:
        command.tail = command.tail[len(command.tail.rstrip("\r\n")) :]
    *above, indent = command.lead.split("\n")
    while (
        also_above
        and above
        and above[-1].lstrip().startswith("#")
        and not any(each in above[-1] for each in _KEPT)
    ):
        above.pop()
    command.lead = "\n".join([*above, indent])


def _comments_of(command: Command) -> str:
    """What is left of a removed command: the lines above it, and the comment beside it."""
    if "#" in command.tail:
        return command.lead + command.tail.lstrip(" \t")
    above = command.lead.rstrip(" \t")
    return above if above[-1:] in ("", "\n", "\ufeff") else above + command.tail


def _joined(pieces: list[str]) -> str:
    """Where a whole paragraph is gone, one blank line stays and not two."""
    kept: list[str] = []
    for piece in filter(None, pieces):
        if kept and kept[-1] in ("\n", "\r\n") and piece.startswith(kept[-1]):
            kept.pop()
        kept.append(piece)
    return "".join(kept)
