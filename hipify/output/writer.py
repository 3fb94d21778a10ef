"""The one way that hipify changes a folder.

Under the folder's lock, new content is staged in `.hipify/staging`, a journal of the steps is saved, and
the files are renamed into place. A run that stops before the journal has changed nothing. One that stops
after it is finished by the next, before that reads anything.
"""

from __future__ import annotations

import itertools
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hipify.diagnostics import HipifyError
from hipify.output import journal, lock
from hipify.output.destination import Destination, link_digest
from hipify.output.journal import JOURNAL, STAGING, Step
from hipify.project import disk
from hipify.project.results import FileResult


class Writer:
    """Paths are relative to the folder, in which nothing changes before `commit`."""

    def __init__(self, root: str) -> None:
        self.tree = Destination(root)
        self.steps: list[Step] = []
        self._names = map(str, itertools.count())

    def stage(self, path: str, *, replaces: str = "", backup: str = "") -> str:
        """Where to make the file, link or folder that becomes `path`.

        `replaces` is its old name, if it is renamed. What it replaces is kept at `backup`.
        """
        source, name = replaces or path, next(self._names)
        self.steps.append(Step(source, path, self.tree.digest(source), backup, name))
        return self.tree.full(f"{STAGING}/{name}")

    def write(self, path: str, data: bytes, mode: int | None = None, **how: str) -> None:
        with disk.explained("write", self.tree.full(path)):
            _create(self.stage(path, **how), data, mode)

    def put(self, path: str, result: FileResult, root: str, **how: str) -> str:
        """Stage a file of the translation of the folder `root`, and return its digest."""
        if result.data is not None:
            self.write(path, result.data, result.mode, **how)
            return digest_of(result, root)
        source, staged = f"{root}/{result.source}", self.stage(path, **how)
        with disk.explained("write", self.tree.full(path)):
            if result.link is not None:
                os.symlink(result.link, staged, os.path.isdir(source))
                return link_digest(result.link)
            _create(staged, b"", result.mode | 0o600)
            digest = disk.file_digest(shutil.copyfile(source, staged))
            set_mode(staged, result.mode)
            return digest

    def remove(self, path: str, *, backup: str = "") -> None:
        self.steps.append(Step(path, "", self.tree.digest(path), backup, "-"))

    def commit(self) -> None:
        steps, self.steps = self.steps, []
        if any(step.backup or step.source != step.output for step in steps) or len(steps) > 1:
            staged = self.tree.full(f"{STAGING}/journal")
            _create(staged, journal.dump(steps))
            os.replace(staged, self.tree.full(JOURNAL))
        if skipped := self._finish(steps):
            raise HipifyError(f"{self.tree.full(skipped[0])} changed while hipify ran; run it again")

    def _finish(self, steps: list[Step]) -> list[str]:
        skipped = journal.replay(self.tree, steps)
        with suppress(FileNotFoundError):
            os.unlink(self.tree.full(JOURNAL))
        return skipped

    def _clear(self) -> None:
        """Throw away what is staged, unless a journal still needs it."""
        if self.tree.status(STAGING) and not self.tree.status(JOURNAL):
            (shutil.rmtree if self.tree.is_folder(STAGING) else os.unlink)(self.tree.full(STAGING))


@contextmanager
def locked(root: str, shown: str = "") -> Iterator[Writer]:
    """Wait for the folder, and finish what an interrupted run left there. Errors name it, or `shown`."""
    writer = Writer(root)
    with disk.explained("write to", shown or root), lock.holding(Path(root, disk.STATE_FOLDER)):
        writer._finish(journal.load(writer.tree))
        writer._clear()
        try:
            os.mkdir(writer.tree.full(STAGING))
            yield writer
        finally:
            writer._clear()


def digest_of(result: FileResult, root: str) -> str:
    if result.link is not None:
        return link_digest(result.link)
    if result.data is not None:
        return disk.digest(result.data)
    with disk.explained("read", f"{root}/{result.source}"):
        return disk.file_digest(f"{root}/{result.source}")


def set_mode(path: str, mode: int) -> None:
    with suppress(PermissionError):  # Some disks have no modes.
        os.chmod(path, mode)


def _create(path: str, data: bytes, mode: int | None = None) -> None:
    with open(path, "xb") as file:
        if mode is not None:
            set_mode(path, mode)
        file.write(data)
