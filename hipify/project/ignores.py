"""Patterns in gitignore's syntax: the ignore files of a tree, and the `include` and `exclude` settings."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hipify.diagnostics import HipifyError
from hipify.encoding import decode
from hipify.project import paths
from hipify.settings import Settings

if TYPE_CHECKING:
    from dulwich.ignore import Pattern

GITIGNORE = ".gitignore"
HIPIFYIGNORE = ".hipifyignore"

# Where dulwich parts from git, which reads `***` as `**` and lets nothing match a final backslash.
_MANY_STARS = re.compile(rb"(?<!\\)\*{3,}")
_DANGLING_ESCAPE = re.compile(rb"(?<!\\)(?:\\\\)*\\/?$")


class IgnoreFile(NamedTuple):
    name: str
    prefix: str
    """Its folder, with a final slash unless that is the root."""
    patterns: Sequence[Pattern]


def read_ignore_file(name: str, prefix: str, data: bytes) -> IgnoreFile:
    """Git skips a malformed pattern."""
    return IgnoreFile(name, prefix, list(filter(None, _compile(decode(data).text))))


def ignored_by(files: Iterable[IgnoreFile], path: str, is_folder: bool) -> str:
    """The name of the ignore file that leaves `path` out, if any. The first that matches decides."""
    for file in files:
        verdict = _verdict(file.patterns, path.removeprefix(file.prefix), is_folder)
        if verdict is not None:
            return file.name if verdict else ""
    return ""


def selection(settings: Settings) -> Callable[[str], bool]:
    """Whether the settings let a file be translated. The others are copied as they are."""
    wanted, barred = _matcher(settings.include), _matcher(settings.exclude)
    return lambda path: (not settings.include or wanted(path)) and not (settings.exclude and barred(path))


def _matcher(texts: Iterable[str]) -> Callable[[str], bool]:
    """The verdict on a file, or else on the nearest folder above it that has one."""
    patterns: list[Pattern] = []
    for text in texts:
        found = _compile(os.fsencode(text))
        if not all(found):
            raise HipifyError(f"{text!r} is not a valid gitignore pattern")
        patterns += filter(None, found)

    def matches(path: str) -> bool:
        verdicts = (_verdict(patterns, each, each != path) for each in (path, *paths.ancestors(path)) if each)
        return next((verdict for verdict in verdicts if verdict is not None), False)

    return matches


def _compile(text: bytes) -> list[Pattern | None]:
    """None for a malformed pattern."""
    # These take 40 ms to import, and many trees have no patterns.
    from dulwich.ignore import Pattern, read_ignore_patterns
    from dulwich.wildmatch import MalformedPattern

    patterns: list[Pattern | None] = []
    for line in read_ignore_patterns(io.BytesIO(b"\n".join(text.splitlines()))):
        try:
            patterns.append(None if _DANGLING_ESCAPE.search(line) else Pattern(_MANY_STARS.sub(b"**", line)))
        except MalformedPattern:
            patterns.append(None)
    return patterns


def _verdict(patterns: Sequence[Pattern], path: str, is_folder: bool) -> bool | None:
    name = os.fsencode(path)
    return next((each.is_exclude for each in reversed(patterns) if each.matches(name, is_folder)), None)
