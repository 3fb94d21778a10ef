"""Find the project's own file behind each `#include`."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache

from hipify.model import IncludeRef
from hipify.tables.files import read_rows
from hipify.tree import paths
from hipify.tree.discover import Entry
from hipify.tree.languages import generated_path

_MOST_GUESSES = 8


@cache
def _toolkit_headers() -> tuple[frozenset[str], tuple[str, ...]]:
    """The names and the folders of CUDA's and ROCm's headers."""
    names = {name for row in read_rows("headers.tsv", 2) for name in row[:2] if name}
    return frozenset(names), (*(name for name in names if name.endswith("/")), "hip/")


def is_toolkit_header(name: str) -> bool:
    names, folders = _toolkit_headers()
    return name in names or name.startswith(folders)


class Resolver:
    """Searches as a compiler would, then guesses the folders that a Makefile would have given it."""

    def __init__(self, root: str, entries: Mapping[str, Entry], include_dirs: Iterable[str]) -> None:
        self._root = root
        self._entries = entries
        self._links = {path: entry.target for path, entry in entries.items() if entry.target is not None}
        self._include_dirs = [
            paths.from_root(os.path.realpath(os.path.join(root, folder)), root) for folder in include_dirs
        ]
        self._build_dirs: Collection[str] = ()
        self._by_name: dict[str, list[tuple[str, str]]] = {}
        for path in entries:
            for visible in dict.fromkeys((path, generated_path(path))):
                self._by_name.setdefault(paths.name_of(visible).lower(), []).append((visible, path))
        self._by_path = {v.lower(): path for found in self._by_name.values() for v, path in found}
        self._in_include_dirs = cache(self._search_include_dirs)
        self._guesses = cache(self._guess)
        self._is_file = cache(lambda path: os.path.isfile(os.path.join(root, path)))

    def add_build_dirs(self, folders: Iterable[str]) -> None:
        """The include folders that CMake files name. Which target has which is not known."""
        self._build_dirs = {paths.join("", folder) for folder in folders}

    def resolve(self, include: IncludeRef, folder: str) -> Sequence[str]:
        """The files meant by an include that stands in `folder`: one, none, or a few equally likely.

        They can be links, or files that are not among the entries.
        """
        name = include.name.replace("\\", "/")
        if os.path.isabs(name):
            path = paths.from_root(os.path.realpath(name), self._root) if "\0" not in name else ""
            return [path] if path in self._entries else []
        if include.quoted and (found := self._find(folder, name)):
            return [found]
        if found := self._in_include_dirs(name):
            return [found]
        if near := self._guesses(name, include.quoted):
            return next(near[above] for above in (folder, *paths.ancestors(folder)) if above in near)
        return []

    def through_links(self, path: str) -> str:
        return self._links.get(path, path)

    def _find(self, folder: str, name: str) -> str | None:
        path = self._physical(folder, name) if self._links else paths.join(folder, name)
        if path in self._entries:
            return path
        similar = self._by_path.get(path.lower())
        if similar is None:
            return path if self._is_file(path) else None
        # A project's `CUDA.h` is not meant by an include of the toolkit's `cuda.h`.
        return similar if generated_path(similar) == path or not is_toolkit_header(name) else None

    def _physical(self, folder: str, name: str) -> str:
        """The path with each linked folder on the way replaced by its target."""
        *steps, last = name.split("/")
        for step in steps:
            folder = self.through_links(paths.join(folder, step))
        return paths.join(folder, last)

    def _search_include_dirs(self, name: str) -> str | None:
        for folder in self._include_dirs:
            if paths.is_outside(folder) and is_toolkit_header(name):
                continue
            if found := self._find(folder, name):
                return found
        return None

    def _guess(self, name: str, quoted: bool) -> dict[str, list[str]]:
        """The likely files, listed under each folder above them so that the nearest is quick to find."""
        near: dict[str, list[str]] = {}
        for path in self._candidates(posixpath.normpath(name), quoted):
            for folder in paths.ancestors(path):
                if len(near.setdefault(folder, [])) < _MOST_GUESSES:
                    near[folder].append(path)
        return near

    def _candidates(self, name: str, quoted: bool) -> list[str]:
        namesakes = self._by_name.get(paths.name_of(name).lower())
        if not namesakes:
            return []
        declared = {self._find(folder, name) for folder in self._build_dirs}
        if found := sorted(path for path in declared if path and path in self._entries):
            return found
        if not _may_be_guessed(name, quoted):
            return []
        tail = "/" + name.rpartition("../")[2]
        exact = [path for visible, path in namesakes if f"/{visible}".endswith(tail)]
        if exact or not quoted:
            return exact
        return [path for visible, path in namesakes if f"/{visible}".lower().endswith(tail.lower())]


def _may_be_guessed(name: str, quoted: bool) -> bool:
    """A stub or a vendored copy somewhere in the tree must not capture a toolkit's header."""
    has_extension = "." in paths.name_of(name)
    if name.startswith("cuda/") and has_extension:  # Projects use this folder too; libcu++ has no extensions.
        return True
    return (quoted or has_extension) and not is_toolkit_header(name)
