"""The preprocessor flags of each source: from `-D`, and from a compilation database."""

from __future__ import annotations

import json
import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hipify.diagnostics import HipifyError

# What nvcc, gcc and clang call the flags that change how a file parses, and what libclang calls them.
_PATH_FLAGS = {
    "-I": "-I",
    "--include-path": "-I",
    "-isystem": "-isystem",
    "--system-include": "-isystem",
    "-iquote": "-iquote",
    "-include": "-include",
    "--pre-include": "-include",
}
_MACRO_FLAGS = {"-D": "-D", "--define-macro": "-D", "-U": "-U", "--undefine-macro": "-U"}
_STANDARD_FLAGS = ("-std", "--std")
_OPTIONS_FILE_FLAGS = ("--options-file", "-optf")
_VALUED_FLAGS = (*_PATH_FLAGS, *_MACRO_FLAGS, *_STANDARD_FLAGS, *_OPTIONS_FILE_FLAGS)
_GLUED_FLAGS = ("-I", "-D", "-U", "-isystem", "-iquote")
_OPTIONS_FILE_DEPTH = 8

Flag = tuple[str, str]
"""A name and a value, which libclang takes joined. Paths are absolute."""


class CompileFlags(NamedTuple):
    common: tuple[Flag, ...] = ()
    by_file: Mapping[str, list[tuple[Flag, ...]]] = {}
    """Each command that compiles a file, by its real path."""

    def of(self, path: str) -> tuple[Flag, ...]:
        return self.by_file.get(os.path.realpath(path), [()])[0] + self.common


def load_flags(defines: Sequence[str], database: str | None, undefines: Sequence[str] = ()) -> CompileFlags:
    common = [("-D", define) for define in defines] + [("-U", name) for name in undefines]
    return CompileFlags(tuple(common), _read_database(database) if database else {})


def is_path_flag(name: str) -> bool:
    return name in _PATH_FLAGS


def _read_database(path: str) -> dict[str, list[tuple[Flag, ...]]]:
    if os.path.isdir(path):
        path = os.path.join(path, "compile_commands.json")
    try:
        with open(path, "rb") as file:
            entries = json.load(file)
    except OSError as error:
        raise HipifyError(f"{path}: cannot read the compilation database: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise HipifyError(f"{path}: not valid JSON: {error}") from error
    if not isinstance(entries, list):
        raise HipifyError(f"{path}: a compilation database is a JSON list of commands")
    found: dict[str, list[tuple[Flag, ...]]] = {}
    for number, entry in enumerate(entries, 1):
        try:
            folder = os.path.join(os.path.dirname(path), entry["directory"])
            words = entry["arguments"] if "arguments" in entry else _split(entry["command"])
            source = os.path.realpath(os.path.join(folder, entry["file"]))
            found.setdefault(source, []).append(tuple(_parsing_flags(words[1:], folder, _OPTIONS_FILE_DEPTH)))
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            raise HipifyError(
                f'{path}: entry {number} needs "directory", "file", and a valid "command" or "arguments"'
            ) from error
    return found


def _parsing_flags(words: Sequence[str], folder: str, depth: int) -> Iterator[Flag]:
    for name, value in _valued_flags(words):
        if name in _MACRO_FLAGS:
            yield _MACRO_FLAGS[name], value
        elif name in _STANDARD_FLAGS:
            yield "-std=", value
        elif name in _OPTIONS_FILE_FLAGS and depth:
            yield from _parsing_flags(_read_options(os.path.join(folder, value)), folder, depth - 1)
        elif name in _PATH_FLAGS:
            yield from ((_PATH_FLAGS[name], path) for path in _paths(name, value, folder))


def _paths(name: str, value: str, folder: str) -> list[str]:
    """nvcc takes a list with commas. A forced include that is not in `folder` is left to the search path."""
    if os.path.exists(os.path.join(folder, value)):
        return [os.path.realpath(os.path.join(folder, value))]
    if _PATH_FLAGS[name] == "-include":
        return [value]
    return [os.path.realpath(os.path.join(folder, part)) for part in value.split(",")]


def _valued_flags(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    rest = iter(words)
    for word in rest:
        name, equals, value = word.partition("=")
        if name in _VALUED_FLAGS:
            yield name, value if equals else next(rest, "")
        elif word.startswith("@"):
            yield _OPTIONS_FILE_FLAGS[0], word[1:]
        else:
            yield from ((flag, word.removeprefix(flag)) for flag in _GLUED_FLAGS if word.startswith(flag))


def _read_options(path: str) -> list[str]:
    """CMake's Makefile generator keeps nvcc's include folders in such a file."""
    try:
        with open(path, "rb") as file:
            return _split(os.fsdecode(file.read()))
    except OSError as error:
        raise HipifyError(f"{path}: cannot read this file of options: {error.strerror}") from error


def _split(command: str) -> list[str]:
    """On Windows a backslash escapes nothing."""
    return shlex.split(command.replace("\\", "\\\\" if os.name == "nt" else "\\"))
