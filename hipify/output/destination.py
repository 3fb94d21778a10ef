"""Look at what a folder holds before writing to it, without ever passing through a link."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable
from contextlib import suppress

from hipify.project import disk, paths


def link_digest(text: str) -> str:
    return f"link:{text}"


class Destination:
    """Answers are kept, so ask before the first write."""

    def __init__(self, root: str) -> None:
        self.root = root
        self._folders: dict[str, tuple[bool, str | None]] = {"": (True, None)}

    def status(self, path: str) -> os.stat_result | None:
        """What is at `path`. Something beyond a linked folder is not in this tree."""
        exists, _ = self._folder(paths.folder_of(path))
        return disk.status_of(os.path.join(self.root, path)) if exists else None

    def obstacle(self, path: str) -> str | None:
        """The file or link that stands where a folder above `path` has to be."""
        return self._folder(paths.folder_of(path))[1]

    def digest(self, path: str, status: os.stat_result) -> str:
        """Empty for what is neither a link nor a readable file."""
        full = os.path.join(self.root, path)
        if stat.S_ISLNK(status.st_mode):
            return link_digest(os.readlink(full))
        with suppress(PermissionError):
            if stat.S_ISREG(status.st_mode):
                return disk.digest(disk.blocks(full))
        return ""

    def make_folders(self, folders: Iterable[str]) -> None:
        """The caller has checked that no link is on the way."""
        leaves = set(folders)
        for folder in sorted(leaves.union(*map(paths.ancestors, leaves)) - {""}):
            with disk.explained("write", f"{self.root}/{folder}"), suppress(FileExistsError):
                os.mkdir(f"{self.root}/{folder}")

    def prune(self, folders: Iterable[str]) -> None:
        """Remove these folders and those above them, as far as they are empty."""
        for folder in sorted(set(folders), reverse=True):
            with suppress(OSError):
                while folder and self._folder(folder)[0]:
                    os.rmdir(os.path.join(self.root, folder))
                    folder = paths.folder_of(folder)

    def _folder(self, folder: str) -> tuple[bool, str | None]:
        """Whether it is a real folder, and what is in its way."""
        if folder not in self._folders:
            for step in reversed([folder, *paths.ancestors(folder)][:-1]):
                if step not in self._folders:
                    self._folders[step] = self._look(step)
        return self._folders[folder]

    def _look(self, folder: str) -> tuple[bool, str | None]:
        above = self._folders[paths.folder_of(folder)]
        if not above[0]:
            return above
        status = disk.status_of(os.path.join(self.root, folder))
        if status is None:
            return False, None
        return (True, None) if stat.S_ISDIR(status.st_mode) else (False, folder)
