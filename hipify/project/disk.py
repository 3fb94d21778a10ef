"""Read, compare and replace single files. Large ones are streamed."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from hipify.diagnostics import HipifyError

STATE_FOLDER = ".hipify"
MANIFEST = "manifest.json"
MAX_TRANSLATED_BYTES = 32 << 20

_BLOCK = 1 << 20
_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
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


def blocks(path: str) -> Iterator[bytes]:
    with open(path, "rb", buffering=0) as file:
        while block := file.read(_BLOCK):
            yield block


class Digest:
    def __init__(self) -> None:
        import hashlib  # Loads OpenSSL, which one file to stdout seldom needs.

        self._state = hashlib.sha256()

    def add(self, block: bytes) -> None:
        self._state.update(block)

    def value(self) -> str:
        return self._state.hexdigest()[:32]


def digest(content: Iterable[bytes]) -> str:
    hashed = Digest()
    for block in content:
        hashed.add(block)
    return hashed.value()


def key_of(*values: object) -> str:
    """A short name for values whose `repr` is the same in every process."""
    return digest([ascii(values).encode()])


def stamp(status: os.stat_result) -> str:
    """Differs after any change to the file, even one that restores its modification time."""
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_ino}:{status.st_mode}"


def settled_stamp(status: os.stat_result) -> str:
    """`stamp`, or nothing while a second write could still land in the same tick of the file's clock."""
    tick = _CLOCK_TICK if status.st_mtime_ns % _SECOND else 2 * _SECOND
    return "" if abs(time.time_ns() - status.st_mtime_ns) < tick else stamp(status)


def create(path: str, content: Iterable[bytes], mode: int | None = None) -> None:
    """Write a new file. It fails if anything has that name, so it never follows a link."""
    private = 0o666 if mode is None else 0o600
    descriptor = os.open(path, _NEW_FILE, private)
    try:
        for block in content:
            written = 0
            while written < len(block):
                written += os.write(descriptor, block[written:])
    finally:
        os.close(descriptor)
    if mode is not None:
        os.chmod(path, mode)


def replace(path: str, content: Iterable[bytes], mode: int | None = None) -> None:
    """Put a whole file at `path`, or leave what was there."""
    temporary = os.path.join(os.path.dirname(path), f"{STATE_FOLDER}-{os.urandom(6).hex()}.tmp")
    try:
        create(temporary, content, mode)
        os.replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise


def write_file(path: str, data: bytes, mode: int | None = None) -> bool:
    """Write atomically, making folders as needed. False if the file already held these bytes."""
    with explained("write", path):
        old = status_of(path)
        if old and stat.S_ISREG(old.st_mode):
            mode = stat.S_IMODE(old.st_mode) if mode is None else mode
            if old.st_size == len(data) and b"".join(blocks(path)) == data:
                if mode != stat.S_IMODE(old.st_mode):
                    os.chmod(path, mode)
                return False
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        replace(path, [data], mode)
        return True


def status_of(path: str) -> os.stat_result | None:
    """What is at `path`, without following a link there."""
    try:
        return os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
