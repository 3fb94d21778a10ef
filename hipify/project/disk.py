"""Read single files, and tell when they change."""

from __future__ import annotations

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from hipify.diagnostics import HipifyError

STATE_FOLDER = ".hipify"
MANIFEST = f"{STATE_FOLDER}/manifest.json"
MAX_TRANSLATED_BYTES = 32 << 20

_DIGEST_LENGTH = 32
_SECOND = 1_000_000_000
_CLOCK_TICK = 20_000_000


class TooLargeError(HipifyError):
    """A file is past the size that can be translated."""

    def __init__(self) -> None:
        super().__init__(f"larger than {MAX_TRANSLATED_BYTES >> 20} MB, the most that can be translated")


def cause(error: OSError) -> str:
    return error.strerror or str(error)


@contextmanager
def explained(doing: str, path: str) -> Iterator[None]:
    """Turn the system's error into one that names the file."""
    try:
        yield
    except OSError as error:
        raise HipifyError(f"cannot {doing} {path}: {cause(error)}") from error


def read_source(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        if os.fstat(file.fileno()).st_size > MAX_TRANSLATED_BYTES:
            raise TooLargeError
        return file.read()


def read_whole(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read()


def read_stored(path: str) -> bytes:
    """Empty for what is not a regular file: reading a pipe could wait for ever."""
    return read_whole(path) if os.path.isfile(path) else b""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]


def file_digest(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:_DIGEST_LENGTH]


def key_of(*values: object) -> str:
    """A short name for values whose `repr` is the same in every process."""
    return digest(ascii(values).encode())


def stamp(status: os.stat_result) -> str:
    """Differs after any change to the file, even one that restores its modification time."""
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_ino}:{status.st_mode}"


def settled_stamp(status: os.stat_result) -> str:
    """`stamp`, or nothing while a second write could still land in the same tick of the file's clock."""
    tick = _CLOCK_TICK if status.st_mtime_ns % _SECOND else 2 * _SECOND
    return "" if abs(time.time_ns() - status.st_mtime_ns) < tick else stamp(status)


def status_of(path: str) -> os.stat_result | None:
    """What is at `path`, without following a link there."""
    try:
        return os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
