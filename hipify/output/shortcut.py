"""Repeat the last run's report without planning, when no file that it saw or wrote has changed."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress

from hipify.diagnostics import Diagnostic
from hipify.output.state import State
from hipify.project import disk
from hipify.project.discover import Listing, Unlisted
from hipify.project.results import FileReport, TreeReport

NAME = "last-run.json"
VERSION = 1


class Shortcut:
    """The file is only a cache: one key covers its content and every stamp, and any mismatch is a miss."""

    def __init__(self, state: State, root: str, run: str, listing: Listing) -> None:
        self._state = state
        self._root = root
        entries = listing.entries.values()
        self._is_settled = not listing.unreadable and all(entry.stamp or entry.link for entry in entries)
        self._inputs = disk.key_of(
            run,
            [*map(tuple, entries)],
            sorted(listing.folders),
            sorted(listing.ignored.items()),
            sorted(listing.diagnostics),
        )

    def recall(self) -> TreeReport | None:
        with suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
            saved = json.loads(self._state.load(NAME) or b"{}")
            probes = Unlisted(self._root)
            for path in saved["unlisted"]:
                probes.find(path)
            outputs = {path: disk.stamp(os.lstat(f"{self._state.tree}/{path}")) for path in saved["outputs"]}
            is_whole = all(os.path.isdir(f"{self._state.tree}/{folder}") for folder in saved["folders"])
            if is_whole and saved["key"] == self._key(probes.stamps(), outputs, saved["report"]):
                files, diagnostics = json.loads(saved["report"])
                return TreeReport(
                    tuple(map(FileReport._make, files)), tuple(map(Diagnostic._make, diagnostics))
                )
        return None

    def forget(self) -> None:
        with suppress(FileNotFoundError):
            os.unlink(self._state.path(NAME))

    def remember(
        self,
        report: TreeReport,
        unlisted: Mapping[str, str | None],
        outputs: Mapping[str, str],
        folders: Iterable[str],
    ) -> None:
        """`unlisted` and `outputs` have the stamps of those files, empty if one cannot be trusted yet."""
        if self._is_settled and "" not in unlisted.values() and all(outputs.values()):
            text = json.dumps([report.files, report.diagnostics])
            saved = {
                "version": VERSION,
                "key": self._key(unlisted, outputs, text),
                "unlisted": list(unlisted),
                "outputs": list(outputs),
                "folders": list(folders),
                "report": text,
            }
            with suppress(OSError):
                self._state.save(NAME, json.dumps(saved).encode())

    def _key(self, unlisted: Mapping[str, str | None], outputs: Mapping[str, str], report: str) -> str:
        manifest = disk.stamp(os.lstat(self._state.path(disk.MANIFEST)))
        return disk.key_of(VERSION, self._inputs, manifest, unlisted, outputs, report)
