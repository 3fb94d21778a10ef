"""The thin layer over libclang's bindings: load the library, parse a file, and read places and errors."""

from __future__ import annotations

import ctypes
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from clang import cindex

from hipify.diagnostics import HipifyError
from hipify.semantic.installed import find_clang

_KEEP_GOING = 0x200  # Without it, clang names only the first header that it cannot find.
_MISSING_HEADER = re.compile(r"'(.+)' file not found$")


class Place(NamedTuple):
    """`path` is a real path, or empty for the command line."""

    path: str
    line: int
    column: int
    offset: int


class ClangError(NamedTuple):
    message: str
    place: Place
    context: tuple[Place, ...]
    """Where its notes point: the includes and the instantiations that led to it."""

    @property
    def missing_header(self) -> str | None:
        found = _MISSING_HEADER.match(self.message)
        return found[1] if found else None


@cache
def library() -> Any:
    """The installed clang's libclang, which matches its headers, or else the wheel's."""
    clang = find_clang()
    if clang and clang.library and not cindex.Config.loaded and _can_load(str(clang.library)):
        cindex.Config.set_library_file(str(clang.library))
        cindex.Config.set_compatibility_check(False)
    try:
        loaded = cindex.conf.lib
    except cindex.LibclangError as error:
        raise HipifyError(f"cannot load libclang: {error}") from error
    loaded.clang_getFileLocation.argtypes = loaded.clang_getInstantiationLocation.argtypes
    return loaded


def parse(path: str, flags: Sequence[str], replaced: Mapping[str, bytes]) -> Any:
    """The translation unit, or None if clang gave up. It reads `replaced` instead of those files."""
    library()
    arguments = [os.fsencode(flag) for flag in (*flags, "-ferror-limit=0", "-fno-spell-checking")]
    unsaved = [(os.fsencode(name), data) for name, data in replaced.items()]
    try:
        return cindex.Index.create().parse(os.fsencode(path), arguments, unsaved, _KEEP_GOING)
    except cindex.TranslationUnitLoadError:
        return None


def errors(unit: Any) -> Iterator[ClangError]:
    for found in unit.diagnostics:
        if found.severity >= cindex.Diagnostic.Error:
            context = tuple(place_of(note.location) for note in found.children)
            yield ClangError(found.spelling, place_of(found.location), context)


def included_files(unit: Any) -> set[str]:
    return {_real_path(_file_name(inclusion.include.obj)) for inclusion in unit.get_includes()}


def place_of(location: Any) -> Place:
    """For a macro's argument, where it is written; for the rest of a macro, where the macro is used."""
    file, line, column, offset = cindex.c_object_p(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint()
    library().clang_getFileLocation(location, *map(ctypes.byref, (file, line, column, offset)))
    return Place(_real_path(_file_name(file)) if file else "", line.value, column.value, offset.value)


def _file_name(file: Any) -> str:
    try:
        return str(cindex.File(file).name)
    except UnicodeDecodeError as error:  # The bindings expect UTF-8.
        return os.fsdecode(error.object)


@lru_cache(maxsize=4096)
def _real_path(path: str) -> str:
    return os.path.realpath(path)


def _can_load(path: str) -> bool:
    try:
        return hasattr(ctypes.CDLL(path), "clang_createIndex")
    except OSError:
        return False
