"""Write files that are named one by one, and may lie anywhere."""

from __future__ import annotations

import os
import shutil
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from hipify.output.writer import Writer, locked
from hipify.project import disk, paths


class File(NamedTuple):
    data: bytes
    mode: int | None = None
    """None keeps that of the file that it replaces."""


def write_file(path: str, data: bytes, mode: int | None = None) -> bool:
    """Replace a file without question, as a compiler does its output. False if it held these bytes."""
    if os.path.exists(path) and not os.path.isfile(path):  # A pipe or a device.
        with disk.explained("write", path), open(path, "wb") as stream:
            stream.write(data)
        return True
    real = os.path.realpath(path)
    is_new = not holds(real, data)
    if is_new or is_writable(os.path.dirname(real)):
        _write_alone(real, File(data, mode), path)
    return is_new


@contextmanager
def files_below(root: str) -> Iterator[dict[str, File]]:
    """Collect files by path while `root` is locked, and then write them in one commit.

    Those outside it follow one by one, after its lock is released, so that two runs cannot deadlock.
    """
    files: dict[str, File] = {}
    root = os.path.realpath(root)
    if is_writable(root):
        with locked(root) as writer:
            yield files
            files = _commit(writer, files)
    else:
        yield files
    for path, file in files.items():
        _write_alone(path, file, path)


def copy_folder_once(source: str, target: str) -> None:
    """Unless `target` exists, make it a writable copy of `source`. It appears whole or not at all."""
    folder, name = os.path.split(os.path.realpath(target))
    was_interrupted = os.path.isdir(os.path.join(folder, disk.STATE_FOLDER)) and is_writable(folder)
    if os.path.exists(target) and not was_interrupted:
        return
    with locked(folder, target) as writer:
        if not os.path.exists(target):
            _copy_folder(source, writer.stage(name))
            writer.commit()


def holds(path: str, data: bytes) -> bool:
    with disk.explained("read", path):
        return os.path.isfile(path) and os.path.getsize(path) == len(data) and disk.read_stored(path) == data


def is_writable(folder: str) -> bool:
    return os.path.isdir(folder) and os.access(folder, os.W_OK | os.X_OK)


def _write_alone(path: str, file: File, shown: str) -> None:
    with locked(os.path.realpath(os.path.dirname(path)), shown) as writer:
        _commit(writer, {path: file})


def _commit(writer: Writer, files: Mapping[str, File]) -> dict[str, File]:
    """Returns the files that lie outside the writer's folder."""
    outside = {}
    for path, file in files.items():
        folder, name = os.path.split(path)
        inside = paths.from_root(os.path.join(os.path.realpath(folder), name), writer.tree.root)
        old_mode = stat.S_IMODE(os.stat(path).st_mode) if os.path.isfile(path) else None
        if paths.is_outside(inside):
            outside[path] = file
        elif not holds(path, file.data) or file.mode not in (None, old_mode):
            writer.write(inside, file.data, old_mode if file.mode is None else file.mode)
    writer.commit()
    return outside


def _copy_folder(source: str, target: str) -> None:
    """Links are followed. `shutil.copytree` would make the copies of read-only folders read-only."""
    os.mkdir(target)
    with disk.explained("copy", source), os.scandir(source) as children:
        for child in list(children):
            if child.is_dir() and child.name != disk.STATE_FOLDER:
                _copy_folder(child.path, os.path.join(target, child.name))
            elif child.is_file():
                with disk.explained("copy", child.path):
                    shutil.copy2(child.path, os.path.join(target, child.name))
