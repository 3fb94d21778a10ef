"""One update of an output folder: which files are redone, and which may be replaced or removed."""

from __future__ import annotations

import os
import stat
from collections.abc import Collection, Iterable, Iterator

from hipify.diagnostics import HipifyError
from hipify.output import manifest
from hipify.output.manifest import Manifest, Record
from hipify.output.writer import Writer, digest_of, set_mode
from hipify.project import disk, keys, paths
from hipify.project.plan import Plan
from hipify.project.results import FileReport, FileResult, TreeReport
from hipify.tables.diagnostics import diagnostic

_MOST_SHOWN = 10


class Update:
    """Pass `cached` to `results`, stage what that gives, then commit."""

    def __init__(self, plan: Plan, writer: Writer, old: Manifest, force: bool) -> None:
        self.plan = plan
        self.writer = writer
        self.tree = writer.tree
        self.old = old
        self.force = force
        self.diagnostics = list(plan.diagnostics)
        self.records: dict[str, Record] = {}
        self.cached: dict[str, FileResult] = {}
        self._modes: dict[str, int] = {}
        key_of = keys.TaskKeys().of
        self._keys = {task.output: key_of(task) for task in plan.tasks}
        for task in plan.tasks:
            path, record = task.output, old.files.get(task.output)
            is_same_task = record and record.key and record.key == self._keys[path]
            if record and is_same_task and record.digests == (self.tree.digest(path),):
                result = FileResult(task.entry.path, path, record.status, task.role, None, task.link)
                self.cached[path] = result._replace(
                    mode=task.entry.mode, diagnostics=record.diagnostics, support=record.support
                )

    def warn(self, path: str, code: str, message: str) -> None:
        if code not in self.plan.settings.ignore:
            self.diagnostics.append(diagnostic(path, 1, 1, code, message))

    def stage(self, found: Iterable[FileResult]) -> None:
        root = self.plan.root
        for result in found:
            self.diagnostics += result.diagnostics
            if (path := result.output) is None:
                continue
            if result.link is None:
                self._modes[path] = result.mode
            if result is self.cached.get(path):
                self.records[path] = self.old.files[path]
                continue
            digest = self.tree.digest(path)
            if not digest or digest != digest_of(result, root):
                digest = self.writer.put(path, result, root)
            key = self._keys[path] if result.source else ""
            self.records[path] = Record((digest,), "", key, result.status, result.diagnostics, result.support)

    def commit(self, run: str) -> TreeReport:
        plan, writer = self.plan, self.writer
        written = [step.output for step in writer.steps]
        kept, stale = self._leftovers()
        stale |= self._obstacles(written, stale)
        self.tree.prune(set(self.old.folders).difference(plan.folders))
        for path in sorted(stale):
            writer.remove(path)
        if writer.steps:
            manifest.stage(writer, Manifest(run, kept | self.records, tuple(plan.folders)))
            writer.commit()
        for folder in plan.folders:
            os.makedirs(self.tree.full(folder), exist_ok=True)
        # A file's stamp is known only once it is in place.
        files = kept | {path: self._stamped(path, record) for path, record in self.records.items()}
        if (after := Manifest(run, files, tuple(plan.folders), plan.findings)) != self.old:
            manifest.stage(writer, after)
            writer.commit()
        rows = tuple(
            FileReport(task.entry.path, task.output, self.records[task.output].status, task.role)
            if task.output in self.records
            else FileReport(task.entry.path, None, "failed", task.role)
            for task in plan.tasks
        )
        return TreeReport(rows, tuple(sorted(self.diagnostics)), tuple(sorted(written)), tuple(sorted(stale)))

    def _may_lose(self, path: str) -> bool:
        digest = self.tree.digest(path)
        return self.force or not digest or self.old.vouches_for(path, digest)

    def _leftovers(self) -> tuple[dict[str, Record], set[str]]:
        """The earlier outputs that were not made this time: those that stay, and those to remove."""
        kept, stale = {}, set()
        failed = {*self.plan.unreadable, *(self._keys.keys() - self.records.keys())}
        for path, record in self.old.files.items():
            if path in self.records or not self.tree.digest(path):
                continue
            # The output of an input that failed stays, and may need any of the support files.
            if failed and (paths.is_support(path) or not failed.isdisjoint((path, *paths.ancestors(path)))):
                kept[path] = Record(record.digests)
            elif self._may_lose(path):
                stale.add(path)
            else:
                kept[path] = Record(record.digests)
                message = "its source is gone, but the output was edited, so it stays"
                self.warn(path, "stale-output-edited", message)
        return kept, stale

    def _obstacles(self, written: Collection[str], stale: Collection[str]) -> set[str]:
        """The files that stand where a folder goes. Raises if anything in the way is not ours to lose."""
        wanted = (*written, *(f"{folder}/" for folder in self.plan.folders))
        obstacles, refusals = set(filter(None, map(self.tree.obstacle, wanted))), []
        for path in sorted({*written, *obstacles}):
            if self.tree.is_folder(path) and not all(file in stale for file in self._files_below(path)):
                why = "a folder stands where this file goes, and has to be moved by hand"
            elif not self._may_lose(path):
                why = "edited since hipify wrote it" if path in self.old.files else "not written by hipify"
            else:
                continue
            refusals.append(f"{self.tree.full(path)}: {why}")
        if len(refusals) > _MOST_SHOWN:
            refusals[_MOST_SHOWN:] = [f"and {len(refusals) - _MOST_SHOWN} more"]
        if refusals:
            advice = "" if self.force else "; --force overwrites files"
            raise HipifyError(
                "\n  ".join([f"nothing was written, because this would be lost{advice}:", *refusals])
            )
        return obstacles

    def _files_below(self, folder: str) -> Iterator[str]:
        for name in os.listdir(self.tree.full(folder)):
            path = f"{folder}/{name}"
            yield from self._files_below(path) if self.tree.is_folder(path) else [path]

    def _stamped(self, path: str, record: Record) -> Record:
        full = self.tree.full(path)
        status = os.lstat(full)
        if path in self._modes and stat.S_IMODE(status.st_mode) != self._modes[path]:
            set_mode(full, self._modes[path])
            status = os.lstat(full)
        is_known = record.stamp == disk.stamp(status)
        return record if is_known else record._replace(stamp=disk.settled_stamp(status))
