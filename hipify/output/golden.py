"""A committed copy of a translation: what it holds, and how to bring it up to date."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable

from hipify.diagnostics import HipifyError
from hipify.output.destination import Destination
from hipify.project import disk, paths
from hipify.project.discover import Entry, discover, entry_of
from hipify.project.plan import Plan
from hipify.project.results import FileResult

_FEW_FILES = 20


class Golden:
    """A folder for a folder of sources, or a file for one file. It need not exist yet."""

    def __init__(self, source: str, golden: str) -> None:
        _check_places(source, golden)
        self.is_tree = os.path.isdir(source)
        is_folder = self.is_tree or os.path.isdir(golden) or golden.endswith(("/", os.sep))
        self.folder, self._name = (golden, "") if is_folder else os.path.split(golden)
        self.entries = _list_folder(golden) if self.is_tree else {}

    @property
    def has_manifest(self) -> bool:
        """`translate` wrote it, and has to learn of any change."""
        return self.is_tree and os.path.isdir(os.path.join(self.folder, disk.STATE_FOLDER))

    def path_of(self, result: FileResult) -> str:
        path = self._name or result.output or ""
        full = os.path.join(self.folder, path)
        if not self.is_tree and os.path.isfile(full):
            self.entries[path] = entry_of(path, os.stat(full))
        return path

    def check_removal(self, extra: Collection[str]) -> None:
        """Refuse to empty what looks like the wrong folder."""
        kept = len(self.entries) - len(extra)
        if len(extra) > max(kept, _FEW_FILES) or (extra and not kept and not self.has_manifest):
            raise HipifyError(
                f"nothing was written: --update would delete {len(extra)} of the {len(self.entries)} files in"
                f" {self.folder}, such as {min(extra)}; if that is the right folder, add --force"
            )

    def remove(self, extra: Collection[str]) -> None:
        for path in extra:
            with disk.explained("remove", os.path.join(self.folder, path)):
                os.unlink(os.path.join(self.folder, path))
        Destination(self.folder).prune(map(paths.folder_of, extra))

    def write(self, plan: Plan, results: Iterable[FileResult]) -> None:
        """Call `remove` first: after it, no link is left on the way to any of these files."""
        for result in results:
            full = os.path.join(self.folder, self.path_of(result))
            with disk.explained("write", full):
                if os.path.isdir(full) and not os.path.islink(full):
                    for empty, _, _ in os.walk(full, topdown=False):
                        os.rmdir(empty)
                if result.link is None:
                    disk.write_file(full, plan.content(result), result.mode)
                    continue
                os.makedirs(os.path.dirname(full), exist_ok=True)
                if os.path.lexists(full):
                    os.unlink(full)
                os.symlink(result.link, full)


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


def _list_folder(folder: str) -> dict[str, Entry]:
    if not os.path.exists(folder):
        return {}
    listing = discover(folder, ignore_files=False)
    for problem in listing.diagnostics:
        raise HipifyError(f"cannot compare {os.path.join(folder, problem.path)}: {problem.message}")
    return listing.entries
