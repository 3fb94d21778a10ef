"""A second `--in-place` starts again from the backups, so that it reports and obeys as a first one would.

A file is redone from its backup only if translating the backups, with these settings or the last run's,
gives that very file. Any other was edited, and is translated as it stands.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hipify.output.backups import latest_backup
from hipify.output.destination import Destination
from hipify.output.writer import digest_of
from hipify.project import layout, paths
from hipify.project.discover import Entry, Listing, entry_of
from hipify.project.plan import Plan, make_plan
from hipify.project.results import FileResult, Progress, TypeSource, results
from hipify.project.workers import Workers
from hipify.settings import Settings
from hipify.tables.diagnostics import diagnostic

ALREADY_TRANSLATED = (
    "it was translated before, and cannot be redone from its backup,"
    " so earlier diagnostics are not repeated and new settings may not apply"
)


class Translated(NamedTuple):
    plan: Plan
    files: dict[str, FileResult]
    """By the path that each has now."""
    ours: set[str]
    """The files that an earlier run wrote, and that need no backup."""
    obsolete: set[str]
    """The support files among those which nothing needs any more."""


def translate_again(
    source: str,
    plan: Plan,
    earlier: Settings,
    tree: Destination,
    workers: Workers | None,
    types: TypeSource | None,
    progress: Progress | None,
) -> Translated:
    originals = _originals(plan, tree)
    present_name = {entry.path: path for path, entry in originals.items()}

    def by_present_name(found: Iterable[FileResult]) -> dict[str, FileResult]:
        return {present_name.get(name := each.source or each.output or "", name): each for each in found}

    def from_backups(settings: Settings) -> tuple[Plan, dict[str, FileResult]]:
        listing = _as_it_was(plan.listing, originals)
        again = make_plan(source, settings, reverse=plan.reverse, workers=workers, listing=listing)
        # libclang has read the translations, so its offsets do not fit the backups.
        known = types and (lambda path, data: None if path in present_name else types(path, data))
        files = by_present_name(results(again, types=known, workers=workers, progress=progress))
        for path in originals.keys() & files.keys():
            if files[path].status == "copied":
                files[path] = files[path]._replace(data=plan.read(originals[path].file))
        return again, files

    def reproduced(files: Mapping[str, FileResult]) -> set[str]:
        made = (path for path, each in files.items() if path in originals or each.status == "support")
        return {
            path
            for path in made
            if files[path].output == path and digest_of(files[path], plan.root) == tree.digest(path)
        }

    again, redone = from_backups(plan.settings) if originals else (plan, {})
    ours = reproduced(redone)
    if earlier != plan.settings and not ours.issuperset(originals):
        ours |= reproduced(from_backups(earlier)[1])
    edited = originals.keys() - ours
    if originals and not edited:
        needed = {path for path, each in redone.items() if each.status == "support"}
        return Translated(again, redone, ours, ours - needed - originals.keys())
    files = by_present_name(results(plan, types=types, workers=workers, progress=progress))
    for path in edited:
        if files[path].status == "unchanged" and "already-translated" not in plan.settings.ignore:
            warning = diagnostic(path, 1, 1, "already-translated", ALREADY_TRANSLATED)
            files[path] = files[path]._replace(diagnostics=(*files[path].diagnostics, warning))
    if edited != originals.keys():
        # A file that only an edited one includes is a mere copy among the backups.
        files |= {
            path: each
            for path, each in redone.items()
            if path in ours or (path not in edited and each.status != "copied")
        }
    return Translated(plan, files, ours, set())


def _originals(plan: Plan, tree: Destination) -> dict[str, Entry]:
    """For each file that differs from its latest backup, the entry that it had before."""
    old, new = layout.suffixes(plan.reverse)
    found = {}
    for path, entry in plan.listing.entries.items():
        if entry.link is not None or paths.is_support(path):
            continue
        stem = path.removesuffix(new)
        before = [stem + each for each in (old, old.upper()) if stem != path and not tree.status(stem + each)]
        for name in (*before, path):
            backup = latest_backup(tree, name, plan.reverse)
            if backup and os.path.isfile(tree.full(backup)):
                if name != path or tree.digest(backup) != tree.digest(path):
                    original = entry_of(name, os.stat(tree.full(backup)))
                    found[path] = original._replace(mode=entry.mode, backup=backup)
                break
    return found


def _as_it_was(listing: Listing, originals: Mapping[str, Entry]) -> Listing:
    backups = {entry.backup for entry in originals.values()}
    renamed = {path: entry.path for path, entry in originals.items() if entry.path != path}
    entries = {}
    for path, entry in listing.entries.items():
        if target := renamed.get(entry.target or ""):
            entry = entry._replace(link=paths.relative(target, paths.folder_of(path)), target=target)
        if path not in backups:
            entry = originals.get(path, entry)
            entries[entry.path] = entry
    return listing._replace(entries=entries)
