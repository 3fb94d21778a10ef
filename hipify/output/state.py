"""The `.hipify` folder of a tree that is being written: its lock, and room to stage files."""

from __future__ import annotations

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from hipify.diagnostics import HipifyError
from hipify.project import disk


class State:
    """Files are staged here and then renamed into place, so each is always whole."""

    def __init__(self, tree: str) -> None:
        self.tree = tree
        self.folder = os.path.join(tree, disk.STATE_FOLDER)
        self.staging = os.path.join(self.folder, "staging")

    def path(self, name: str) -> str:
        return os.path.join(self.folder, name)

    def start_staging(self) -> None:
        """Throw away what a killed run staged, and make room for this one."""
        self.clear_staging()
        os.mkdir(self.staging)

    def clear_staging(self) -> None:
        status = disk.status_of(self.staging)
        if status and stat.S_ISDIR(status.st_mode):
            for name in os.listdir(self.staging):
                os.unlink(os.path.join(self.staging, name))
            os.rmdir(self.staging)
        elif status:
            os.unlink(self.staging)

    def save(self, name: str, data: bytes) -> None:
        staged = os.path.join(self.staging, name)
        disk.create(staged, [data])
        os.replace(staged, self.path(name))

    def load(self, name: str) -> bytes | None:
        status = disk.status_of(self.path(name))
        if status is None:
            return None
        return b"".join(disk.blocks(self.path(name))) if stat.S_ISREG(status.st_mode) else b""

    def install(self, staged: str, path: str) -> None:
        """Move a staged file into a folder that exists. The caller has checked that no link is on the way."""
        source, full = f"{self.staging}/{staged}", f"{self.tree}/{path}"
        try:
            os.replace(source, full)
        except OSError as error:
            with disk.explained("write", full):
                if error.errno != errno.EXDEV or os.path.islink(source):
                    raise
                disk.replace(full, disk.blocks(source), stat.S_IMODE(os.stat(source).st_mode))
                os.unlink(source)


@contextmanager
def locked(tree: str) -> Iterator[State]:
    """Wait until no other run writes to `tree`. The system frees the lock of a killed one."""
    state = State(tree)
    with disk.explained("write to", tree):
        descriptor = _acquire(state)
    try:
        yield state
    finally:
        with suppress(OSError):
            if os.listdir(state.folder) == ["lock"]:
                os.unlink(state.path("lock"))
                os.rmdir(state.folder)
        os.close(descriptor)


def _acquire(state: State) -> int:
    lock = state.path("lock")
    while True:
        if os.path.islink(state.folder) or os.path.islink(lock):
            raise HipifyError(f"{state.folder} is or holds a symbolic link; remove it")
        os.makedirs(state.folder, exist_ok=True)
        with suppress(FileNotFoundError):  # The run before us may remove the folder at any moment.
            descriptor = os.open(lock, os.O_RDWR | os.O_CREAT, 0o666)
            _wait_for(descriptor)
            current = disk.status_of(lock)
            if current and os.path.samestat(current, os.fstat(descriptor)):
                return descriptor
            os.close(descriptor)


def _wait_for(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        while True:
            try:
                return msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
            except OSError as error:
                if error.errno != errno.EDEADLOCK:  # It gives up every ten seconds.
                    raise
    else:
        import fcntl

        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        except OSError as error:
            if error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):  # As on some cluster disks.
                raise
