"""One update of an output folder.

Everything is staged and checked before the first file of the output is touched. The manifest then
claims both the old and the new content of each file, so a run that is killed loses track of nothing.
"""

from __future__ import annotations

import os
import stat
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from hipify.diagnostics import Diagnostic
from hipify.output import manifest
from hipify.output.destination import Destination
from hipify.output.manifest import Manifest, Record
from hipify.output.ownership import Ownership
from hipify.output.staging import Order, stage, stage_bytes
from hipify.output.state import State
from hipify.project import disk, keys, paths
from hipify.project.plan import Plan
from hipify.project.results import (
    FileReport,
    Progress,
    TreeReport,
    TypeSource,
    sizes,
    support_files,
    with_types,
)
from hipify.project.tasks import SUPPORT_MODE
from hipify.project.workers import Workers


class Update:
    """Stage the files, stage the support, then commit."""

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
        self.stamps: dict[str, str] = {}
        self.is_repeatable = True

    def warn(self, path: str, code: str, message: str) -> None:
        self.is_repeatable = False
        if code not in self.plan.settings.ignore:
            self.diagnostics.append(Diagnostic(path, 1, 1, "warning", code, message))

    def stage_files(self, workers: Workers, types: TypeSource | None, progress: Progress | None) -> None:
        plan, tasks, key_of = self.plan, [], keys.TaskKeys().of
        for task in plan.tasks:
            record = self.old.files.get(task.output)
            if task.link is None:
                self.modes[task.output] = task.entry.mode
            is_same_task = record and record.key and record.key == key_of(task)
            if record and is_same_task and record.digests == (self.ownership.digest(task.output),):
                self.records[task.output] = record
            else:
                tasks.append(task)
        orders = (
            Order(task, f"{self.state.staging}/{number}", self.ownership.digest(task.output))
            for number, task in enumerate(with_types(plan, tasks, types))
        )
        done = workers.map(partial(stage, plan.root, plan.settings), orders, sizes(tasks), plan.settings)
        for number, (task, record) in enumerate(zip(tasks, done, strict=True)):
            self.records[task.output] = record._replace(key=key_of(task))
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
        self.destination.make_folders([*map(paths.folder_of, writes), *plan.folders])
        for path in writes:
            self.state.install(self.staged[path], path)
        written = set(writes)
        files = kept | {path: self._stamped(path, record, path in written) for path, record in good.items()}
        self.stamps = {path: record.stamp for path, record in files.items()}
        self.is_repeatable &= len(good) == len(self.records)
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
        full = f"{self.state.tree}/{path}"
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
