"""Write the translation of a tree into another folder, redoing only what changed.

Everything is staged and checked before the first file of the output is touched. The manifest then
claims both the old and the new content of each file, so a run that is killed loses track of nothing.
"""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from hipify.model import Diagnostic, HipifyError, Settings
from hipify.tree import disk, keys, manifest, paths
from hipify.tree.destination import Destination
from hipify.tree.manifest import Manifest, Record
from hipify.tree.ownership import Ownership
from hipify.tree.plan import Plan, make_plan
from hipify.tree.results import FileReport, TreeReport, TypeSource, sizes, support_files, with_types
from hipify.tree.staging import Order, stage, stage_bytes
from hipify.tree.state import State, locked
from hipify.tree.tasks import SUPPORT_MODE
from hipify.tree.workers import Workers

Progress = Callable[[int, int], None]
"""Called with the number of files done, and the number to do."""


def mirror(
    source: str,
    output: str,
    settings: Settings,
    *,
    reverse: bool = False,
    force: bool = False,
    leave_out: Collection[str] = (),
    workers: Workers | None = None,
    types: TypeSource | None = None,
    progress: Progress | None = None,
    then: Callable[[Plan, Collection[str]], None] | None = None,
) -> TreeReport:
    """Make the folder `output` the translation of the folder `source`.

    `then` gets the plan and every file of the output, before the next run can start.
    """
    root, workers = os.path.realpath(source), workers or Workers()
    _check_folders(source, output)
    with locked(output) as state, disk.explained("write to", output):
        found = manifest.load(state)
        # What libclang says depends on files that we do not watch.
        old = (found or Manifest()).for_run(
            os.urandom(8).hex() if types else keys.run_key(root, settings, reverse)
        )
        plan = make_plan(
            root,
            settings,
            reverse=reverse,
            leave_out=[output, *leave_out],
            workers=workers,
            known=old.findings,
        )
        _check_letter_case(plan, state)
        run = _Run(plan, state, old, force)
        if found is None:
            run.warn(".", "manifest-damaged", f"{state.path(disk.MANIFEST)} is damaged, and was made again")
        state.start_staging()
        try:
            run.stage_files(workers, types, progress)
            run.stage_support()
            report = run.commit(found)
            if then:
                then(plan, [path for path, record in run.records.items() if record.status != "failed"])
            return report
        finally:
            workers.close()
            state.clear_staging()


def _check_folders(source: str, output: str) -> None:
    if os.path.lexists(output) and not os.path.isdir(output):
        raise HipifyError(f"{output} is not a folder")
    if os.path.exists(output) and os.path.samefile(source, output):
        raise HipifyError(f"{output} is the input itself; --in-place rewrites a tree where it is")
    if not paths.is_outside(paths.from_root(os.path.realpath(source), os.path.realpath(output))):
        raise HipifyError(f"the input {source} lies inside the output {output}; choose another output folder")


def _check_letter_case(plan: Plan, state: State) -> None:
    if not os.path.exists(state.path("LOCK")):
        return
    seen: dict[str, str] = {}
    for task in plan.tasks:
        if (other := seen.setdefault(task.output.casefold(), task.output)) != task.output:
            raise HipifyError(
                f"{other} and {task.output} would be one file in {state.tree}, which ignores case"
            )


class _Run:
    def __init__(self, plan: Plan, state: State, old: Manifest, force: bool) -> None:
        self.plan = plan
        self.state = state
        self.old = old
        self.destination = Destination(state.tree)
        self.ownership = Ownership(self.destination, old.files, force)
        self.records: dict[str, Record] = {}
        self.modes: dict[str, int] = {}
        self.staged: dict[str, str] = {}
        self.diagnostics = list(plan.diagnostics)

    def warn(self, path: str, code: str, message: str) -> None:
        if code not in self.plan.settings.ignore:
            self.diagnostics.append(Diagnostic(path, 1, 1, "warning", code, message))

    def stage_files(self, workers: Workers, types: TypeSource | None, progress: Progress | None) -> None:
        plan, todo = self.plan, {}
        for task, key in zip(plan.tasks, keys.task_keys(plan.tasks), strict=True):
            record = self.old.files.get(task.output)
            if task.link is None:
                self.modes[task.output] = task.entry.mode
            if (
                key
                and record
                and record.key == key
                and record.digests == (self.ownership.digest(task.output),)
            ):
                self.records[task.output] = record
            else:
                todo[task.output] = task, key
        tasks = [task for task, _ in todo.values()]
        orders = (
            Order(task, os.path.join(self.state.staging, str(number)), self.ownership.digest(task.output))
            for number, task in enumerate(with_types(plan, tasks, types))
        )
        done = workers.map(partial(stage, plan.root, plan.settings), orders, sizes(tasks), plan.settings)
        for number, ((task, key), record) in enumerate(zip(todo.values(), done, strict=True)):
            self.records[task.output] = record._replace(key=key)
            self.staged[task.output] = str(number)
            if progress:
                progress(number + 1, len(tasks))

    def stage_support(self) -> None:
        wanted: dict[str, set[str]] = {}
        for task in self.plan.tasks:
            record = self.records[task.output]
            if record.status == "failed":  # Its earlier output stays, and still needs its support.
                record = self.old.files.get(task.output, record)
            if task.support_folder and record.support:
                wanted.setdefault(task.support_folder, set()).update(record.support)
        for number, (path, data) in enumerate(support_files(wanted, self.plan.settings).items()):
            self.staged[path], self.modes[path] = f"support-{number}", SUPPORT_MODE
            staged = os.path.join(self.state.staging, self.staged[path])
            digest = stage_bytes(data, staged, SUPPORT_MODE, self.ownership.digest(path))
            self.records[path] = Record((digest,), status="support")

    def commit(self, before: Manifest | None) -> TreeReport:
        plan = self.plan
        good = {path: record for path, record in self.records.items() if record.status != "failed"}
        writes = [path for path, record in good.items() if record.digests[0] != self.ownership.digest(path)]
        kept, stale = self._leftovers(good)
        stale |= self.ownership.clear_the_way(writes, plan.folders, stale)
        if writes:
            self._claim({path: good[path] for path in writes})
        self._remove(stale, writes)
        for path in writes:
            with disk.explained("write", os.path.join(self.state.tree, path)):
                self.state.install(self.staged[path], path)
        for folder in plan.folders:
            os.makedirs(os.path.join(self.state.tree, folder), exist_ok=True)
        written = set(writes)
        files = kept | {path: self._stamped(path, record, path in written) for path, record in good.items()}
        after = Manifest(self.old.run, files, tuple(plan.folders), plan.findings)
        if after != before:
            manifest.save(self.state, after)
        return self._report(writes, stale)

    def _leftovers(self, good: Collection[str]) -> tuple[dict[str, Record], set[str]]:
        """Of the earlier outputs not made this time: those of unreadable inputs, and those to remove."""
        kept, stale, unreadable = {}, set(), set(self.plan.unreadable)
        for path, record in self.old.files.items():
            if path in good or not self.ownership.digest(path):
                continue
            if path in self.records or not unreadable.isdisjoint((path, *paths.ancestors(path))):
                kept[path] = record._replace(key="")
            elif self.ownership.may_remove(path):
                stale.add(path)
            else:
                kept[path] = Record(record.digests)
                self.warn(
                    path, "stale-output-edited", "its source is gone, but the output was edited, so it stays"
                )
        return kept, stale

    def _claim(self, writes: dict[str, Record]) -> None:
        claims = dict(self.old.files)
        for path, record in writes.items():
            claims[path] = Record(record.digests + (claims[path].digests if path in claims else ()))
        manifest.save(self.state, Manifest(self.old.run, claims, self.old.folders))
        with suppress(FileExistsError):
            disk.create(self.state.path(".gitignore"), [b"*\n"])

    def _remove(self, stale: Collection[str], writes: Collection[str]) -> None:
        for path in stale:
            os.unlink(os.path.join(self.state.tree, path))
        self.destination.prune(
            [*map(paths.folder_of, stale), *set(self.old.folders).difference(self.plan.folders)]
        )
        for path in writes:
            status = self.ownership.status(path)
            if status and stat.S_ISDIR(status.st_mode):  # Only empty folders are left in it.
                for folder, _, _ in os.walk(os.path.join(self.state.tree, path), topdown=False):
                    os.rmdir(folder)

    def _stamped(self, path: str, record: Record, written: bool) -> Record:
        full = os.path.join(self.state.tree, path)
        status = (None if written else self.ownership.status(path)) or os.lstat(full)
        if path in self.modes and stat.S_IMODE(status.st_mode) != self.modes[path]:
            with suppress(PermissionError):  # Some disks have no modes.
                os.chmod(full, self.modes[path])
            status = os.lstat(full)
        stamp = disk.stamp(status)
        return record if record.stamp == stamp else record._replace(stamp=disk.settled_stamp(status))

    def _report(self, writes: Collection[str], stale: Collection[str]) -> TreeReport:
        files = []
        for task in self.plan.tasks:
            record = self.records[task.output]
            files.append(
                FileReport(
                    task.entry.path,
                    None if record.status == "failed" else task.output,
                    record.status,
                    task.role,
                )
            )
            self.diagnostics += record.diagnostics
        return TreeReport(
            tuple(files), tuple(sorted(self.diagnostics)), tuple(sorted(writes)), tuple(sorted(stale))
        )
