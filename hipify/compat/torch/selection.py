"""Which files PyTorch's `hipify` may translate. Patterns are `fnmatch` on whole paths."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import PurePath
from typing import NamedTuple

from hipify.project import disk
from hipify.project.vendored import is_library

_NOT_WALKED = (".git", "build", "third_party")


class Filter(NamedTuple):
    includes: list[str]
    ignores: list[str]
    skips_unreadable: bool = False

    def admits(self, path: str) -> bool:
        return any(fnmatch(path, each) for each in self.includes) and not any(
            fnmatch(path, each) for each in self.ignores
        )


def project_files(root: str, wanted: Filter, extensions: tuple[str, ...]) -> Iterator[str]:
    """A file that `includes` names in full needs no known extension."""
    for path in (
        *_walk(root, wanted, _NOT_WALKED),
        *_walk(os.path.join(root, "third_party/nvfuser"), wanted),
    ):
        if (path.endswith(extensions) or path in wanted.includes) and wanted.admits(path):
            yield path


def is_admitted(wanted: Filter, given_root: str, root: str, path: str) -> bool:
    """For an absolute path. The patterns spell the root as it was given."""
    is_inside = path.startswith(os.path.join(root, ""))
    return wanted.admits(os.path.join(given_root, os.path.relpath(path, root)) if is_inside else path)


def libraries_among(files: Iterable[str]) -> tuple[str, ...]:
    """The folders of the header libraries that need no translation, each with a slash at its end."""
    folders = {os.path.dirname(path) for path in files}
    folders |= {str(above) for folder in folders for above in PurePath(folder).parents}
    return tuple(os.path.join(folder, "") for folder in sorted(folders) if is_library(folder, os.path.isfile))


def header_files(folders: Iterable[str], wanted: Filter, extensions: tuple[str, ...]) -> Iterator[str]:
    for folder in folders:
        yield from (
            path for path in _walk(folder, wanted) if path.endswith(extensions) and wanted.admits(path)
        )


def _walk(root: str, wanted: Filter, left_out: tuple[str, ...] = ()) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        is_ignored = any(fnmatch(os.path.join(error.filename, ""), each) for each in wanted.ignores)
        if not (
            wanted.skips_unreadable or is_ignored or isinstance(error, FileNotFoundError | NotADirectoryError)
        ):
            with disk.explained("read", error.filename):
                raise error

    for folder, subfolders, names in os.walk(root, onerror=refuse):
        subfolders[:] = sorted(name for name in subfolders if folder != root or name not in left_out)
        paths = (os.path.join(folder, name) for name in sorted(names))
        yield from filter(os.path.isfile, paths)
