"""Translate a file and write it to the staging folder, in the process that does the work."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hipify.output.destination import link_digest
from hipify.output.manifest import Record
from hipify.project import disk
from hipify.project.tasks import Task, perform
from hipify.settings import Settings


class Order(NamedTuple):
    task: Task
    staged: str
    """Where to write it."""
    present: str
    """The digest of what the output holds now. Equal bytes are not written."""


def stage(root: str, settings: Settings, order: Order) -> Record:
    task, staged, present = order
    status, translation = perform(root, settings, task)
    digest = ""
    with disk.explained("write", task.output):
        if task.link is not None:
            digest = link_digest(task.link)
            if digest != present:
                os.symlink(task.link, staged, os.path.isdir(os.path.join(root, task.entry.path)))
        elif status != "failed" and task.is_copy:
            digest = _stage_copy(os.path.join(root, task.entry.path), order)
        elif status != "failed":
            digest = stage_bytes(translation.data, staged, task.entry.mode, present)
    return Record((digest,), "", "", status, translation.diagnostics, tuple(sorted(translation.support)))


def stage_bytes(data: bytes, staged: str, mode: int, present: str) -> str:
    digest = disk.digest([data])
    if digest != present:
        disk.create(staged, [data], mode)
    return digest


def _stage_copy(source: str, order: Order) -> str:
    if order.present and disk.digest(disk.blocks(source)) == order.present:
        return order.present
    hashed = disk.Digest()
    disk.create(order.staged, _noting(disk.blocks(source), hashed), order.task.entry.mode)
    return hashed.value()


def _noting(content: Iterable[bytes], hashed: disk.Digest) -> Iterator[bytes]:
    for block in content:
        hashed.add(block)
        yield block
