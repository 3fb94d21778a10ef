"""Patterns in gitignore's syntax: the ignore files of a tree, and the `include` and `exclude` settings."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from hipify.diagnostics import HipifyError
from hipify.encoding import decode, to_name
from hipify.settings import Settings

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

GITIGNORE = ".gitignore"
HIPIFYIGNORE = ".hipifyignore"


class IgnoreFile(NamedTuple):
    name: str
    prefix: str
    """Its folder, with a final slash unless that is the root."""
    patterns: GitIgnoreSpec


def compile_patterns(lines: Iterable[str]) -> GitIgnoreSpec:
    from pathspec import GitIgnoreSpec  # Slow to import, and many trees have no patterns.

    return GitIgnoreSpec.from_lines(lines)


def read_ignore_file(name: str, prefix: str, data: bytes) -> IgnoreFile:
    lines = to_name(decode(data).text).splitlines()
    try:
        return IgnoreFile(name, prefix, compile_patterns(lines))
    except ValueError:  # Git skips a malformed pattern.
        return IgnoreFile(name, prefix, compile_patterns(filter(_is_valid, lines)))


def ignored_by(files: Iterable[IgnoreFile], path: str) -> str:
    """The name of the ignore file that leaves `path` out, if any. The first that matches decides.

    A folder's path ends with a slash.
    """
    for file in files:
        verdict = file.patterns.check_file(path.removeprefix(file.prefix)).include
        if verdict is not None:
            return file.name if verdict else ""
    return ""


def selection(settings: Settings) -> Callable[[str], bool]:
    """Whether the settings let a file be translated. The others are copied as they are."""
    for pattern in settings.include + settings.exclude:
        if not _is_valid(pattern):
            raise HipifyError(f"{pattern!r} is not a valid gitignore pattern")
    wanted = compile_patterns(settings.include).match_file if settings.include else lambda path: True
    barred = compile_patterns(settings.exclude).match_file if settings.exclude else lambda path: False
    return lambda path: wanted(path) and not barred(path)


def _is_valid(pattern: str) -> bool:
    try:
        compile_patterns([pattern])
    except ValueError:
        return False
    return True
