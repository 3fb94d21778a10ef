"""Paths inside a tree. They are relative to its root and have forward slashes on every system."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterator

from hipify.facts import SUPPORT_FOLDER


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def join(folder: str, name: str) -> str:
    """The normal form of `name` as seen from `folder`. The root is the empty string."""
    if "/" not in name and name not in ("", ".", ".."):
        return f"{folder}/{name}" if folder else name
    joined = posixpath.normpath(posixpath.join(folder, name))
    return "" if joined == "." else joined


def ancestors(path: str) -> Iterator[str]:
    """The folders above `path`, nearest first, ending with the root."""
    while path:
        path = folder_of(path)
        yield path


def relative(path: str, folder: str) -> str:
    """How `path` is spelled from inside `folder`."""
    parts, start = path.split("/") if path else [], folder.split("/") if folder else []
    shared = 0
    while shared < min(len(parts), len(start)) and parts[shared] == start[shared]:
        shared += 1
    return "/".join([".."] * (len(start) - shared) + parts[shared:]) or "."


def from_root(absolute: str, root: str) -> str:
    """A system path as a tree path. One outside `root` starts with `..`, or stays absolute."""
    try:
        return join("", os.path.relpath(absolute, root).replace(os.sep, "/"))
    except ValueError:  # Another drive.
        return absolute.replace(os.sep, "/")


def is_outside(path: str) -> bool:
    return path == ".." or path.startswith("../") or os.path.isabs(path)


def is_support(path: str) -> bool:
    return SUPPORT_FOLDER in path and SUPPORT_FOLDER in path.split("/")


def is_plain(path: str) -> bool:
    """Whether a path read from a stored file can only name something below the root."""
    if "\0" in path or os.path.splitdrive(path)[0] or (os.sep != "/" and os.sep in path):
        return False
    return {"", ".", ".."}.isdisjoint(path.split("/"))
