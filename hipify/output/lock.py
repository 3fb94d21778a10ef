"""The lock that makes runs on one folder take turns. The system frees that of a killed run."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hipify.diagnostics import HipifyError

_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)


@contextmanager
def holding(state: Path) -> Iterator[None]:
    """Lock a `.hipify` folder. Afterwards it stays only if something is stored in it, and git ignores it."""
    from filelock import FileLock  # 30 ms, which a run that only prints would pay for nothing.

    file, gitignore = state / "lock", state / ".gitignore"
    if any(path.is_symlink() for path in (state, file, gitignore)):
        raise HipifyError(f"{state} is or holds a symbolic link; remove it")
    lock = FileLock(file)
    while not lock.is_locked:
        try:
            os.makedirs(state, exist_ok=True)
            lock.acquire(poll_interval=0.01)
        except OSError as error:
            if error.errno in _NO_LOCKS:  # As on some cluster disks.
                break
            # The run before this one may remove the folder at any moment.
            was_removed = error.errno in (errno.ENOENT, errno.EEXIST) and not state.is_file()
            if not (was_removed and state.parent.is_dir() and os.access(state.parent, os.W_OK)):
                raise
    try:
        yield
    finally:
        with suppress(OSError):
            if set(state.iterdir()) <= {file, gitignore}:
                gitignore.unlink(missing_ok=True)
                file.unlink()
            elif not gitignore.exists() or not gitignore.stat().st_size:
                gitignore.write_bytes(b"*\n")
        lock.release()
        with suppress(OSError):
            state.rmdir()
