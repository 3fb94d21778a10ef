"""The steps that put staged files in place. Taking them twice is harmless, so any run can finish them."""

from __future__ import annotations

import errno
import json
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hipify.diagnostics import HipifyError
from hipify.output.destination import Destination
from hipify.project import disk, paths

JOURNAL = f"{disk.STATE_FOLDER}/journal.json"
STAGING = f"{disk.STATE_FOLDER}/staging"
VERSION = 2


class Step(NamedTuple):
    """Replace `source`, which may be missing, by `output`. An empty `output` only removes it."""

    source: str
    output: str
    digest: str
    """What `source` has to hold still."""
    backup: str
    """Where to keep `source`, if anywhere."""
    staged: str
    """The name of the new file in the staging folder. In version 1 it is the step's position."""


def dump(steps: Sequence[Step]) -> bytes:
    return json.dumps({"version": VERSION, "steps": steps}).encode()


def load(tree: Destination) -> list[Step]:
    status = tree.status(JOURNAL)
    if status is None:
        return []
    with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError):
        document = json.loads(disk.read_stored(tree.full(JOURNAL)))
        rows = document["steps"]
        if document["version"] == 1:
            rows = [(*row, str(position)) for position, row in enumerate(rows)]
        steps = [Step(*row) for row in rows]
        named = (path for s in steps for path in (s.source, s.output or "-", s.backup or "-", s.staged))
        # In a folder such as /tmp, anyone can leave a journal.
        is_trusted = os.name != "posix" or status.st_uid in (os.getuid(), os.stat(tree.root).st_uid)
        is_contained = all(map(paths.is_plain, named)) and not any(
            tree.obstacle(f"{STAGING}/{step.staged}") for step in steps
        )
        if document["version"] in (1, VERSION) and is_trusted and is_contained:
            return steps
    raise HipifyError(
        f"{tree.full(JOURNAL)} is damaged, another user's or from a newer hipify, so an interrupted run"
        f" cannot be finished; restore any backups and remove {tree.full(disk.STATE_FOLDER)}"
    )


def replay(tree: Destination, steps: Sequence[Step]) -> list[str]:
    """Take the steps, removals first. Returns the files that were not as expected, and were left alone."""
    removals = [step for step in steps if not step.output]
    skipped = [step.source for step in removals if not _take(tree, step)]
    skipped += [step.source for step in steps if step.output and not _take(tree, step)]
    tree.prune(paths.folder_of(step.source) for step in removals)
    return skipped


def _take(tree: Destination, step: Step) -> bool:
    with disk.explained("write", tree.full(step.output or step.source)):
        if any(map(tree.obstacle, step[:2])) or tree.digest(step.source) != step.digest:
            return False
        staged, is_renamed = tree.full(f"{STAGING}/{step.staged}"), step.source != step.output
        is_pending = bool(step.output) and os.path.lexists(staged)
        # A new name is free until the staged file is moved there, and taken from then on.
        if is_renamed and step.output and is_pending == bool(tree.digest(step.output)):
            return False
        if step.backup and step.digest and not _back_up(tree, step):
            return False
        if is_pending:
            tree.make_room(step.output)
            _move(staged, tree.full(step.output))
        if is_renamed and step.digest:
            os.unlink(tree.full(step.source))
        return True


def _back_up(tree: Destination, step: Step) -> bool:
    if tree.obstacle(step.backup) or tree.status(step.backup):
        return tree.digest(step.backup) == step.digest
    source, backup = tree.full(step.source), tree.full(step.backup)
    tree.make_room(step.backup)
    try:
        os.link(source, backup, follow_symlinks=False)  # It keeps the file's times, and takes no room.
    except (OSError, NotImplementedError):
        _copy(source, backup)
    return True


def _move(source: str, target: str) -> None:
    try:
        os.replace(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:  # Another disk is mounted inside the tree.
            raise
        _copy(source, target)
        os.unlink(source)


def _copy(source: str, target: str) -> None:
    """The temporary name is fixed, so that the run which finishes this step removes what a kill left."""
    temporary = os.path.join(os.path.dirname(target), f"{disk.STATE_FOLDER}.tmp")
    with suppress(FileNotFoundError):
        os.unlink(temporary)
    shutil.copy2(source, temporary, follow_symlinks=False)
    os.replace(temporary, target)
