"""A committed copy of a translation: what it holds, and how to bring it up to date."""

from __future__ import annotations

import itertools
import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext

from hipify.diagnostics import HipifyError
from hipify.encoding import decode
from hipify.output import manifest
from hipify.output.files import holds
from hipify.output.manifest import Manifest, Record
from hipify.output.writer import Writer, locked
from hipify.project import disk, paths
from hipify.project.discover import Entry, Listing, discover, entry_of
from hipify.project.plan import Plan, make_plan
from hipify.project.results import FileResult, results

_FEW_FILES = 20
_REPLACED = f"{disk.STATE_FOLDER}/replaced"
_CUDA_NAME = rb"(?i:cuda)|\bcu\w|__global__|__device__|<<<"
_HIP_NAME = rb"\bhip[A-Za-z/_]|HIP"


class Golden:
    """A folder for a folder of sources, or a file for one file. It need not exist yet."""

    def __init__(self, source: str, golden: str) -> None:
        _check_places(source, golden)
        self.is_tree = os.path.isdir(source)
        is_folder = self.is_tree or os.path.isdir(golden) or golden.endswith(("/", os.sep))
        self.folder, self._name = (golden, "") if is_folder else os.path.split(golden)
        self.entries: dict[str, Entry] = {}

    @contextmanager
    def opened(self, to_update: bool) -> Iterator[Writer | None]:
        """List it, under its lock if it is to be updated."""
        with locked(self.folder or ".") if to_update else nullcontext() as writer:
            if self.is_tree and os.path.exists(self.folder):
                listing = discover(self.folder, ignore_files=False)
                for problem in listing.diagnostics:
                    raise HipifyError(f"cannot compare {self.folder}/{problem.path}: {problem.message}")
                self.entries = listing.entries
            yield writer

    def path_of(self, result: FileResult) -> str:
        path = self._name or result.output or ""
        full = os.path.join(self.folder, path)
        if not self.is_tree and os.path.isfile(full):
            self.entries[path] = entry_of(path, os.stat(full))
        return path

    def check_folder(
        self, plan: Plan, translated: int, changed: Collection[str], extra: Collection[str]
    ) -> None:
        """Refuse what looks like the wrong folder. `translated` counts the inputs that needed an edit."""
        kept = len(self.entries) - len(extra)
        if len(extra) > max(kept, _FEW_FILES) or (extra and not kept and not self._has_manifest()):
            share = f"{len(extra)} of the {len(self.entries)} files"
            loss = f"delete {share} in {self.folder}, such as {min(extra)}"
        elif sources := self._cuda_sources(plan, translated, {*changed, *extra}):
            loss = f"replace CUDA sources such as {os.path.join(self.folder, sources[0])} (SRC comes first)"
        else:
            return
        raise HipifyError(f"nothing was written: --update would {loss}; if that is right, add --force")

    def update(
        self, writer: Writer, plan: Plan, drifted: Sequence[FileResult], extra: Collection[str]
    ) -> str | None:
        """Returns the folder that keeps the files which hipify is not known to have written, if any."""
        tree = writer.tree
        old = (manifest.load(tree) if self.is_tree else None) or Manifest()
        kept_in = next(name for n in itertools.count(1) if not tree.status(name := f"{_REPLACED}/{n}"))

        def backup(path: str) -> str:
            digest = tree.digest(path)
            return (
                f"{kept_in}/{path}" if self.is_tree and digest and not old.vouches_for(path, digest) else ""
            )

        for path in extra:
            writer.remove(path, backup=backup(path))
        digests = {}
        for result in drifted:
            path = self.path_of(result)
            digests[path] = writer.put(path, result, plan.root, backup=backup(path))
        has_backups = any(step.backup for step in writer.steps)
        if has_backups or (writer.steps and self._has_manifest()):
            digests |= {path: tree.digest(path) for path in self.entries.keys() - {*extra, *digests}}
            files = {path: Record((digest,)) for path, digest in sorted(digests.items())}
            manifest.stage(writer, Manifest("", files, old.folders))
        writer.commit()
        return tree.full(kept_in) if has_backups else None

    def _has_manifest(self) -> bool:
        return self.is_tree and os.path.exists(os.path.join(self.folder, disk.MANIFEST))

    def _cuda_sources(self, plan: Plan, translated: int, doomed: Collection[str]) -> list[str]:
        """The files that are no translations, since translating them changes them.

        A newer hipify can change an older one's output too. So one that mentions HIP counts only where the
        golden has more left to translate than the input has.
        """
        if not doomed:
            return []
        listing = Listing(dict(self.entries), [], {}, [], [])
        place = self.folder if self.is_tree else os.path.join(self.folder, *self.entries)
        own = make_plan(place, plan.settings._replace(line_directives=False), listing=listing)
        own = own._replace(tasks=[task for task in own.tasks if task.entry.path in doomed])
        found = {}
        for result in results(own):
            if result.source and result.status == "translated" and result.role != "other":
                data = own.read(result.source)
                # The copy of an input that used to be excluded is no loss.
                is_copy = self.is_tree and holds(f"{plan.root}/{result.source}", data)
                if not is_copy and re.search(_CUDA_NAME, text := decode(data).text):
                    found[result.source] = text
        return [path for path in found if len(found) > translated or not re.search(_HIP_NAME, found[path])]


def _check_places(source: str, golden: str) -> None:
    if not golden:
        raise HipifyError("the name of the golden is empty")
    inside = paths.from_root(os.path.realpath(source), os.path.realpath(golden))
    if not os.path.isdir(source):
        if inside in ("", os.path.basename(source)):
            raise HipifyError(f"the golden of {source} would be that file itself")
    elif not paths.is_outside(inside):
        raise HipifyError(f"the golden {golden} must not be or contain the input {source}")
    elif os.path.lexists(golden) and not os.path.isdir(golden):
        raise HipifyError(f"{golden} is not a folder")
