"""Decide which files of an output folder may be replaced or removed."""

from __future__ import annotations

import os
import stat
from collections.abc import Collection, Iterator, Mapping

from hipify.diagnostics import HipifyError
from hipify.output.destination import Destination
from hipify.output.manifest import Record
from hipify.project import disk, paths

_MOST_SHOWN = 10


class Ownership:
    """What is in the output folder now, set against what the manifest says that we wrote."""

    def __init__(self, destination: Destination, records: Mapping[str, Record], force: bool) -> None:
        self._destination = destination
        self._records = records
        self._force = force
        self._seen: dict[str, tuple[os.stat_result | None, str]] = {}

    def status(self, path: str) -> os.stat_result | None:
        return self._look(path)[0]

    def digest(self, path: str) -> str:
        """That of the present content. Empty if there is no file."""
        return self._look(path)[1]

    def may_remove(self, path: str) -> bool:
        status, digest = self._look(path)
        if status is None or stat.S_ISDIR(status.st_mode):
            return False
        return self._force or (path in self._records and digest in self._records[path].digests)

    def clear_the_way(
        self, writes: Collection[str], folders: Collection[str], stale: Collection[str]
    ) -> set[str]:
        """What has to be removed first, beyond `stale`. Raises if any of it is not ours to lose."""
        refusals, obstacles = {}, set()
        for path in (*writes, *(f"{folder}/" for folder in folders)):
            if obstacle := self._destination.obstacle(path):
                obstacles.add(obstacle)
        for path in (*writes, *obstacles):
            status = self.status(path)
            if status and stat.S_ISDIR(status.st_mode):
                if not all(file in stale for file in self._files_below(path)):
                    refusals[path] = "a folder stands where this file goes, and has to be moved by hand"
            elif status and not self.may_remove(path):
                refusals[path] = (
                    "edited since hipify wrote it" if path in self._records else "not written by hipify"
                )
        if refusals:
            raise HipifyError(self._refusal(refusals))
        return obstacles

    def _look(self, path: str) -> tuple[os.stat_result | None, str]:
        if path not in self._seen:
            status, record = self._destination.status(path), self._records.get(path)
            if status is None:
                digest = ""
            elif record and record.stamp == disk.stamp(status):
                digest = record.digests[0]
            else:
                digest = self._destination.digest(path, status)
            self._seen[path] = status, digest
        return self._seen[path]

    def _files_below(self, folder: str) -> Iterator[str]:
        for above, subfolders, files in os.walk(os.path.join(self._destination.root, folder)):
            links = [name for name in subfolders if os.path.islink(os.path.join(above, name))]
            for name in (*files, *links):
                yield paths.from_root(os.path.join(above, name), self._destination.root)

    def _refusal(self, refusals: Mapping[str, str]) -> str:
        shown = [
            f"{os.path.join(self._destination.root, path)}: {why}" for path, why in sorted(refusals.items())
        ]
        if len(shown) > _MOST_SHOWN:
            shown[_MOST_SHOWN:] = [f"and {len(shown) - _MOST_SHOWN} more"]
        advice = "" if self._force else "; --force overwrites files"
        return "\n  ".join([f"nothing was written, because this would be lost{advice}:", *shown])
