"""Translate files where they are, keeping each original beside its translation.

A half-translated tree would be surveyed wrongly. So all new content is staged first, a journal lists
the steps, and the next run finishes the journal of one that was killed before it does anything else.
"""

from __future__ import annotations

import itertools
import json
import os
import stat
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hipify.diagnostics import HipifyError
from hipify.output.destination import Destination
from hipify.output.state import State, locked
from hipify.project import disk, paths
from hipify.project.plan import Plan, make_plan
from hipify.project.results import FileResult, Progress, TreeReport, TypeSource, report_of, results
from hipify.project.workers import Workers
from hipify.settings import Settings

JOURNAL = "journal.json"
VERSION = 1


class Step(NamedTuple):
    """Replace `source`, which may be missing, by `output`. An empty `output` only removes it."""

    source: str
    output: str
    digest: str
    """What `source` held when it was translated."""
    backup: str


def rewrite(
    source: str,
    settings: Settings,
    *,
    reverse: bool = False,
    workers: Workers | None = None,
    types: TypeSource | None = None,
    progress: Progress | None = None,
) -> TreeReport:
    """Translate a folder or one file in place."""
    with disk.explained("read", source):
        is_folder = stat.S_ISDIR(os.stat(source).st_mode)
    source = os.path.realpath(source)
    root = source if is_folder else os.path.dirname(source)
    with locked(root) as state, disk.explained("write to", root):
        _finish(state, _load_journal(state))
        plan = make_plan(source, settings, reverse=reverse, workers=workers)
        state.start_staging()
        try:
            seen: list[FileResult] = []
            found = results(plan, types=types, workers=workers)
            steps = _stage(plan, state, _noting(found, seen, progress, len(plan.tasks)))
            state.save(JOURNAL, json.dumps({"version": VERSION, "steps": steps}).encode())
        except BaseException:
            if not os.path.exists(state.path(JOURNAL)):
                state.clear_staging()
            raise
        _finish(state, steps)
    written = sorted(step.output for step in steps if step.output)
    removed = sorted(step.source for step in steps if step.source != step.output)
    return report_of(plan, seen)._replace(written=tuple(written), removed=tuple(removed))


def _noting(
    found: Iterable[FileResult], seen: list[FileResult], progress: Progress | None, total: int
) -> Iterator[FileResult]:
    for result in found:
        seen.append(result._replace(data=None, uses=()))
        if progress and len(seen) <= total:
            progress(len(seen), total)
        yield result


def _stage(plan: Plan, state: State, found: Iterable[FileResult]) -> list[Step]:
    """The staged file of each step is named by its position."""
    destination, steps = Destination(plan.root), list[Step]()
    suffix = ".precuda" if plan.reverse else ".prehip"
    for result in found:
        if result.output is None or not _changes(plan, result):
            continue
        if obstacle := destination.obstacle(result.output):
            raise HipifyError(
                f"nothing was written: {obstacle} is not a real folder, and {result.output} goes there"
            )
        staged = os.path.join(state.staging, str(len(steps)))
        if result.link is None:
            disk.create(staged, [plan.content(result)], result.mode)
        else:
            os.symlink(result.link, staged)
        steps.append(_step(destination, result.source or result.output, result.output, suffix))
    dropped = (path for path in plan.dropped if suffix not in paths.name_of(path))
    return steps + [
        _step(destination, path, "", "" if _is_shipped(plan, path) else suffix) for path in dropped
    ]


def _changes(plan: Plan, result: FileResult) -> bool:
    if result.source is None:
        assert result.output
        return (
            not os.path.isfile(os.path.join(plan.root, result.output))
            or plan.read(result.output) != result.data
        )
    if result.source != result.output or result.status == "translated":
        return True
    if result.link is None:
        return False
    # A link changes here only to follow a renamed file.
    full = os.path.join(plan.root, result.source)
    new_target = os.path.join(os.path.dirname(full), result.link)
    return os.path.exists(full) and not os.path.exists(new_target)


def _step(destination: Destination, source: str, output: str, suffix: str) -> Step:
    status = destination.status(source)
    if status is None:
        return Step(source, output, "", "")
    digest = destination.digest(source, status)
    if not suffix:
        return Step(source, output, digest, "")
    # An earlier backup is an earlier original, so it is never replaced.
    for number in itertools.count():
        backup = source + suffix + (f".{number}" if number else "")
        taken = destination.status(backup)
        if taken is None or destination.digest(backup, taken) == digest:
            break
    return Step(source, output, digest, backup)


def _is_shipped(plan: Plan, path: str) -> bool:
    """Whether a support file is as hipify wrote it, so that removing it loses nothing."""
    from hipify import support

    name = paths.name_of(path)
    try:
        return support.support_files(frozenset({name}), plan.settings).get(name) == plan.read(path)
    except (OSError, LookupError, HipifyError):
        return False


def _load_journal(state: State) -> list[Step]:
    data = state.load(JOURNAL)
    if data is None:
        return []
    try:
        document = json.loads(data)
        steps = [Step(*fields) for fields in document["steps"]]
        named = (path for step in steps for path in (step.source, step.output or "-", step.backup or "-"))
        if (
            document["version"] == VERSION
            and all(map(paths.is_plain, named))
            and not os.path.islink(state.staging)
        ):
            return steps
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        pass
    raise HipifyError(
        f"{state.path(JOURNAL)} is damaged or from a newer hipify, so an interrupted run cannot be finished;"
        f" restore the backups and remove {state.folder}"
    )


def _finish(state: State, steps: list[Step]) -> None:
    """Take each step that is not yet taken. Doing it twice is harmless."""
    destination = Destination(state.tree)
    for number, step in enumerate(steps):
        if not any(destination.obstacle(path) for path in (step.source, step.output, step.backup)):
            with disk.explained("write", os.path.join(state.tree, step.output or step.source)):
                _take(state, destination, step, str(number))
    destination.prune(paths.folder_of(step.source) for step in steps if not step.output)
    if os.path.lexists(state.path(JOURNAL)):
        os.unlink(state.path(JOURNAL))
    state.clear_staging()


def _take(state: State, destination: Destination, step: Step, staged: str) -> None:
    source = os.path.join(state.tree, step.source)
    status = disk.status_of(source)
    if (destination.digest(step.source, status) if status else "") != step.digest:
        return  # Taken already, or edited since. An edited file is translated afresh.
    if step.backup and status:
        _back_up(state, step, status)
    if step.output and os.path.lexists(os.path.join(state.staging, staged)):
        os.makedirs(os.path.join(state.tree, paths.folder_of(step.output)), exist_ok=True)
        state.install(staged, step.output)
    if status and step.source != step.output:
        os.unlink(source)


def _back_up(state: State, step: Step, status: os.stat_result) -> None:
    source, backup = os.path.join(state.tree, step.source), os.path.join(state.tree, step.backup)
    if os.path.lexists(backup):
        return
    if stat.S_ISLNK(status.st_mode):
        os.symlink(os.readlink(source), backup)
        return
    try:
        os.link(source, backup)  # The original itself, with its times, and it takes no room.
    except OSError:
        disk.replace(backup, disk.blocks(source), stat.S_IMODE(status.st_mode))
