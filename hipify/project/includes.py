"""Find the project's own file behind each `#include`."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Collection, Iterable, Sequence
from functools import cache

from hipify.facts import IncludeRef
from hipify.project import paths
from hipify.project.discover import Listing, Unlisted
from hipify.project.languages import generated_path
from hipify.tables.files import read_rows

_MOST_GUESSES = 8


@cache
def _toolkit_headers() -> tuple[frozenset[str], tuple[str, ...]]:
    """The names and the folders of CUDA's and ROCm's headers."""
    names = {name for row in read_rows("headers.tsv", 2) for name in row[:2] if name}
    return frozenset(names), (*(name for name in names if name.endswith("/")), "hip/")


@cache
def _system_headers() -> frozenset[str]:
    return frozenset(name for (name,) in read_rows("system_headers.tsv", 1))


def is_toolkit_header(name: str) -> bool:
    names, folders = _toolkit_headers()
    return name in names or name.startswith(folders)


class Resolver:
    """Searches as a compiler would, then guesses the folders that a Makefile would have given it."""

    def __init__(self, root: str, listing: Listing, unlisted: Unlisted, include_dirs: Iterable[str]) -> None:
        self._entries = entries = listing.entries
        self._ignored = listing.ignored
        self._listed_folders = frozenset(listing.folders)
        self._links = {path: entry.target for path, entry in entries.items() if entry.target is not None}
        self._include_dirs = [
            paths.from_root(os.path.realpath(os.path.join(root, folder)), root) for folder in include_dirs
        ]
        self._build_dirs: Collection[str] = ()
        # A template is seen under the name of what is made from it, unless that file exists too.
        self._visible = {generated_path(path): path for path in entries} | {path: path for path in entries}
        self._by_name: dict[str, list[str]] = {}
        for visible in self._visible:
            self._by_name.setdefault(paths.name_of(visible).lower(), []).append(visible)
        self._root = root
        self._in_include_dirs = cache(self._search_include_dirs)
        self._guesses = cache(self._guess)
        self._unlisted = unlisted

    def add_build_dirs(self, folders: Iterable[str]) -> None:
        """The include folders that CMake files name. Which target has which is not known."""
        self._build_dirs = {paths.join("", folder) for folder in folders}

    def resolve(self, include: IncludeRef, folder: str) -> Sequence[str]:
        """The files meant by an include that stands in `folder`: one, none, or a few equally likely.

        They can be links, or files that are not among the entries.
        """
        name = include.name.replace("\\", "/")
        if name[:1] == "/" or name[1:3] == ":/":
            path = paths.from_root(os.path.realpath(name), self._root) if "\0" not in name else ""
            return [path] if path in self._entries else []
        if found := (include.quoted and self._find(folder, name)) or self._in_include_dirs(name):
            return [found]
        if near := self._guesses(name, include.quoted):
            return next(near[above] for above in (folder, *paths.ancestors(folder)) if above in near)
        return []

    def through_links(self, path: str) -> str:
        return self._links.get(path, path)

    def _find(self, folder: str, name: str) -> str | None:
        path = self._physical(folder, name) if self._links else paths.join(folder, name)
        if path in self._visible:
            return self._visible[path]
        if paths.folder_of(path) in self._listed_folders and path not in self._ignored:
            return None
        # On a disk that ignores case, a listed file would be found again under the wrong spelling.
        is_listed = path.lower() in map(str.lower, self._by_name.get(paths.name_of(path).lower(), ()))
        return path if not is_listed and self._unlisted.find(path) else None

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
        for visible in self._candidates(posixpath.normpath(name), quoted):
            for folder in paths.ancestors(visible):
                if len(near.setdefault(folder, [])) < _MOST_GUESSES:
                    near[folder].append(self._visible[visible])
        return near

    def _candidates(self, name: str, quoted: bool) -> list[str]:
        namesakes = self._by_name.get(paths.name_of(name).lower(), [])
        tail = "/" + name.rpartition("../")[2]
        exact = [path for path in namesakes if f"/{path}".endswith(tail)]
        if declared := [path for path in exact if path[: -len(tail)] in self._build_dirs]:
            return declared
        if not namesakes or not _may_be_guessed(name, quoted):
            return []
        # A project's `Png.h` or `Math.h` is not what `<png.h>` or `"math.h"` means.
        if exact or not quoted or "." not in paths.name_of(name) or name in _system_headers():
            return exact
        return [path for path in namesakes if f"/{path}".lower().endswith(tail.lower())]


def _may_be_guessed(name: str, quoted: bool) -> bool:
    """A stub or a vendored copy somewhere in the tree must not capture a toolkit's or the system's header."""
    has_extension = "." in paths.name_of(name)
    if name.startswith("cuda/") and has_extension:  # Projects use this folder too; libcu++ has no extensions.
        return True
    return (quoted or (has_extension and name not in _system_headers())) and not is_toolkit_header(name)
