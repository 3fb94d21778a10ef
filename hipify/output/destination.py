"""Look at a folder that is being written, without ever passing through a link."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable
from contextlib import suppress

from hipify.project import disk, paths

_UNREADABLE = "?"


def link_digest(text: str) -> str:
    return f"link:{text}"


class Destination:
    def __init__(self, root: str) -> None:
        self.root = root
        self.digests: dict[str, str] = {}
        """By stamp, so that a file is read once."""
        self._folders = {""}

    def full(self, path: str) -> str:
        return f"{self.root}/{path}"

    def obstacle(self, path: str) -> str | None:
        """The file or link that stands where a folder above `path` has to be."""
        if paths.folder_of(path) in self._folders:
            return None
        for folder in reversed([above for above in paths.ancestors(path) if above not in self._folders]):
            status = disk.status_of(self.full(folder))
            if status is None or not stat.S_ISDIR(status.st_mode):
                return folder if status else None
            self._folders.add(folder)
        return None

    def status(self, path: str) -> os.stat_result | None:
        return None if self.obstacle(path) else disk.status_of(self.full(path))

    def is_folder(self, path: str) -> bool:
        status = self.status(path)
        return status is not None and stat.S_ISDIR(status.st_mode)

    def digest(self, path: str) -> str:
        """Empty where there is nothing, or a folder."""
        status = self.status(path)
        if status is None or stat.S_ISDIR(status.st_mode):
            return ""
        if stat.S_ISLNK(status.st_mode):
            return link_digest(os.readlink(self.full(path)))
        digest = self.digests.get(disk.stamp(status))
        if digest is None and stat.S_ISREG(status.st_mode):
            with suppress(PermissionError):
                digest = self.digests[disk.settled_stamp(status)] = disk.file_digest(self.full(path))
        return digest or _UNREADABLE

    def make_room(self, path: str) -> None:
        """Make the folders above `path`, and remove any empty ones at it. There is no obstacle."""
        if paths.folder_of(path) not in self._folders:
            os.makedirs(self.full(paths.folder_of(path)), exist_ok=True)
        if self.is_folder(path):
            for folder, _, _ in os.walk(self.full(path), topdown=False):
                os.rmdir(folder)
            self._folders = {""}

    def prune(self, folders: Iterable[str]) -> None:
        """Remove these folders and those above them, as far as they are empty."""
        for folder in sorted(set(folders), reverse=True):
            with suppress(OSError):
                while folder and not self.obstacle(f"{folder}/"):
                    with suppress(FileNotFoundError):
                        os.rmdir(self.full(folder))
                    folder = paths.folder_of(folder)
        self._folders = {""}
