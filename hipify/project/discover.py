"""List the files of a tree, without opening any but the ignore files."""

from __future__ import annotations

import os
import stat
from collections.abc import Collection
from typing import NamedTuple

from hipify.diagnostics import Diagnostic
from hipify.project import disk, ignores, paths
from hipify.project.languages import language_of
from hipify.tables.diagnostics import diagnostic

_NEVER_INPUT = frozenset({".git", ".hg", ".svn", disk.STATE_FOLDER})
CMAKE_FILES = "CMakeFiles"
BUILD_FOLDER = "a CMake build folder"
_EARLIER_OUTPUT = "the output of an earlier run"


class Entry(NamedTuple):
    """A file or a symbolic link."""

    path: str
    size: int
    mode: int
    stamp: str
    """Empty when the file is too new for its stamp to be trusted."""
    link: str | None = None
    """What a link says."""
    target: str | None = None
    """Where in the tree a link ends up. None if that is nowhere, or outside."""
    backup: str = ""
    """The file to read in its place."""

    @property
    def file(self) -> str:
        return self.backup or self.path


class Listing(NamedTuple):
    entries: dict[str, Entry]
    folders: list[str]
    ignored: dict[str, str]
    """Each file or folder left out, with the name of the ignore file that says so, or the kind of folder."""
    unreadable: list[str]
    diagnostics: list[Diagnostic]


class Unlisted:
    """Looks for included files that a listing does not have, and keeps what it saw."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._seen: dict[str, Entry | None] = {}

    def find(self, path: str) -> Entry | None:
        if path not in self._seen:
            try:
                status = os.stat(os.path.join(self._root, path))
                self._seen[path] = entry_of(path, status) if stat.S_ISREG(status.st_mode) else None
            except (OSError, ValueError):
                self._seen[path] = None
        return self._seen[path]

    def stamps(self) -> dict[str, str | None]:
        return {path: entry and entry.stamp for path, entry in self._seen.items()}


def entry_of(path: str, status: os.stat_result) -> Entry:
    return Entry(path, status.st_size, stat.S_IMODE(status.st_mode), disk.settled_stamp(status))


def discover(
    root: str, *, ignore_files: bool = True, leave_out: Collection[str] = (), not_builds: Collection[str] = ()
) -> Listing:
    """Everything below `root` in sorted order. Links are listed as links, and never entered.

    With `ignore_files`, what they match is left out, and so are build folders and earlier outputs.
    `not_builds` only look like build folders.
    """
    walk = _Walk(os.path.realpath(root), ignore_files, leave_out, not_builds)
    pending: list[tuple[str, tuple[ignores.IgnoreFile, ...]]] = [("", ())]
    while pending:
        pending += walk.visit(*pending.pop())
    return walk.found._replace(entries=dict(sorted(walk.found.entries.items())))


def settle_links(root: str, listing: Listing) -> None:
    """Decide what each link becomes in an output that has to stand alone."""
    folders = {"", *listing.folders}
    for path, entry in listing.entries.items():
        if entry.link is None:
            continue
        real = os.path.realpath(os.path.join(root, path))
        target = paths.from_root(real, root)
        known = listing.entries.get(target)
        if target in folders or (known and not os.path.islink(real)):
            listing.entries[path] = entry._replace(target=target)
        elif not os.path.exists(real):
            message = f"the link to {entry.link} leads nowhere, and is kept as it is"
            listing.diagnostics.append(diagnostic(path, 1, 1, "link-broken", message))
        elif os.path.isfile(real) and (language_of(path) != "other" or not paths.is_outside(target)):
            listing.entries[path] = entry_of(path, os.stat(real))
        else:
            listing.entries[path] = entry._replace(link=real)
            message = f"the link leads to {real}, which is not part of the tree and is not translated"
            listing.diagnostics.append(diagnostic(path, 1, 1, "link-leaves-tree", message))


class _Walk:
    def __init__(
        self, root: str, ignore_files: bool, leave_out: Collection[str], not_builds: Collection[str]
    ) -> None:
        self.root = root
        self.not_builds = not_builds
        self.ignore_files = ignore_files
        self.leave_out = {paths.from_root(os.path.realpath(path), root) for path in leave_out}
        self.found = Listing({}, [], {}, [], [])

    def visit(
        self, folder: str, rules: tuple[ignores.IgnoreFile, ...]
    ) -> list[tuple[str, tuple[ignores.IgnoreFile, ...]]]:
        """List one folder, and return its subfolders."""
        children = self._children(folder)
        if children is None:
            return []
        if (
            folder
            and self.ignore_files
            and (kind := _generated_kind(folder, children))
            and folder not in self.not_builds
        ):
            self.found.ignored[folder] = kind
            message = f"it is {kind}, and is left out"
            self.found.diagnostics.append(diagnostic(folder, 1, 1, "folder-left-out", message))
            return []
        prefix = folder and folder + "/"
        if folder:
            self.found.folders.append(folder)
        if self.ignore_files:
            rules = self._with_ignore_files(rules, prefix, children)
        subfolders = []
        for name, child in children.items():
            path = prefix + name
            if name in _NEVER_INPUT or path in self.leave_out:
                continue
            is_folder = child.is_dir(follow_symlinks=False)
            if rules and (by := ignores.ignored_by(rules, path, is_folder)):
                self.found.ignored[path] = by
            elif is_folder:
                subfolders.append((path, rules))
            else:
                self._add_file(path, child)
        return subfolders

    def _children(self, folder: str) -> dict[str, os.DirEntry[str]] | None:
        try:
            with os.scandir(os.path.join(self.root, folder)) as children:
                return {child.name: child for child in children}
        except OSError as error:
            if not folder:
                with disk.explained("read", self.root):
                    raise
            self._unreadable(folder, error)
            return None

    def _with_ignore_files(
        self, rules: tuple[ignores.IgnoreFile, ...], prefix: str, children: dict[str, os.DirEntry[str]]
    ) -> tuple[ignores.IgnoreFile, ...]:
        """The rules in force here: any `.hipifyignore` before any `.gitignore`, the nearest first."""
        for name in (ignores.GITIGNORE, ignores.HIPIFYIGNORE):
            if name in children and os.path.isfile(children[name]):
                with disk.explained("read", children[name].path):
                    added = ignores.read_ignore_file(name, prefix, disk.read_whole(children[name].path))
                rules = tuple(sorted((added, *rules), key=lambda file: file.name == ignores.GITIGNORE))
        return rules

    def _add_file(self, path: str, child: os.DirEntry[str]) -> None:
        try:
            status = os.lstat(child.path)
            if stat.S_ISLNK(status.st_mode):
                self.found.entries[path] = Entry(path, 0, 0o777, "", os.readlink(child.path))
            elif stat.S_ISREG(status.st_mode):
                self.found.entries[path] = entry_of(path, status)
            else:
                message = "a pipe, socket or device is left out"
                self.found.diagnostics.append(diagnostic(path, 1, 1, "special-file", message))
        except OSError as error:
            self._unreadable(path, error)

    def _unreadable(self, path: str, error: OSError) -> None:
        self.found.unreadable.append(path)
        message = f"cannot read it: {disk.cause(error)}"
        self.found.diagnostics.append(diagnostic(path, 1, 1, "unreadable", message))


def _generated_kind(folder: str, children: dict[str, os.DirEntry[str]]) -> str:
    state = children.get(disk.STATE_FOLDER)
    if state and os.path.exists(os.path.join(state, paths.name_of(disk.MANIFEST))):
        return _EARLIER_OUTPUT
    is_build = ("CMakeCache.txt" in children or CMAKE_FILES in children) and "CMakeLists.txt" not in children
    return BUILD_FOLDER if is_build or paths.name_of(folder) == CMAKE_FILES else ""
