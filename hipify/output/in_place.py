"""Translate files where they are, keeping each original beside its translation."""

from __future__ import annotations

import json
import os
from contextlib import suppress

from hipify import support
from hipify.diagnostics import HipifyError
from hipify.output import backups
from hipify.output.destination import Destination
from hipify.output.rerun import Translated, translate_again
from hipify.output.writer import Writer, digest_of, locked
from hipify.project import disk, layout, paths
from hipify.project.plan import Plan, make_plan
from hipify.project.results import FileResult, Progress, TreeReport, TypeSource, report_of
from hipify.project.settings_schema import normalized
from hipify.project.workers import Workers
from hipify.settings import Settings, follows_the_build

# The last run's settings, unless they were the defaults.
_SETTINGS = f"{disk.STATE_FOLDER}/in-place.json"
_VERSION = 1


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
        os.stat(_present_name(source, reverse))
    source = os.path.realpath(source)
    with locked(source if os.path.isdir(source) else os.path.dirname(source)) as writer:
        source, tree = _present_name(source, reverse), writer.tree
        plan = make_plan(source, settings, reverse=reverse, workers=workers)
        done = translate_again(source, plan, _last_settings(tree), tree, workers, types, progress)
        _stage(writer, plan, done)
        written = sorted(step.output for step in writer.steps if step.output)
        removed = sorted(step.source for step in writer.steps if step.source != step.output)
        if writer.steps and (settings != Settings() or not follows_the_build(settings)):
            stored = settings._asdict()
            if follows_the_build(settings):
                del stored["cuda_arch"]
            writer.write(_SETTINGS, json.dumps({"version": _VERSION, "settings": stored}).encode())
        elif writer.steps and tree.status(_SETTINGS):
            writer.remove(_SETTINGS)
        writer.commit()
    # The backup of a link to a renamed file leads nowhere, which is no news.
    news = [found for found in done.plan.diagnostics if backups.suffix(reverse) not in found.path]
    report = report_of(done.plan._replace(diagnostics=news), done.files.values())
    return report._replace(written=tuple(written), removed=tuple(removed))


def _present_name(source: str, reverse: bool) -> str:
    """An earlier run with the same arguments may have renamed the file."""
    is_renamed = not os.path.lexists(source) and os.path.lexists(source + backups.suffix(reverse))
    return os.path.splitext(source)[0] + layout.suffixes(reverse)[1] if is_renamed else source


def _last_settings(tree: Destination) -> Settings:
    with suppress(OSError, ValueError, TypeError, LookupError, RecursionError, HipifyError):
        document = json.loads(disk.read_stored(tree.full(_SETTINGS)))
        if document["version"] == _VERSION:
            return normalized(Settings(**document["settings"]))
    return Settings()


def _stage(writer: Writer, plan: Plan, done: Translated) -> None:
    tree = writer.tree
    for path, result in done.files.items():
        if result.output is None or not _changes(tree, path, result, path in done.ours):
            continue
        if obstacle := tree.obstacle(result.output):
            raise HipifyError(
                f"nothing was written: {obstacle} is not a real folder, and {result.output} goes there"
            )
        entry = plan.listing.entries.get(path)
        if entry and entry.stamp and entry.stamp != disk.stamp(os.stat(tree.full(path))):
            raise HipifyError(f"nothing was written: {tree.full(path)} changed while hipify ran")
        backup = "" if path in done.ours else backups.next_backup(tree, path, plan.reverse)
        writer.put(result.output, result, plan.root, replaces=path, backup=backup)
    for path in sorted(done.obsolete):
        writer.remove(path)
    for path in plan.dropped:
        if backups.suffix(plan.reverse) not in paths.name_of(path):
            backup = "" if _is_shipped(plan, path) else backups.next_backup(tree, path, plan.reverse)
            writer.remove(path, backup=backup)


def _changes(tree: Destination, path: str, result: FileResult, is_ours: bool) -> bool:
    if path != result.output:
        return True
    if result.link is not None:  # A link changes here only to follow a renamed file.
        new_target = os.path.join(os.path.dirname(tree.full(path)), result.link)
        return os.path.exists(tree.full(path)) and not os.path.exists(new_target)
    may_differ = is_ours or result.status in ("translated", "support")
    return may_differ and digest_of(result, tree.root) != tree.digest(path)


def _is_shipped(plan: Plan, path: str) -> bool:
    """Whether a support file is as hipify wrote it, so that removing it loses nothing."""
    name = paths.name_of(path)
    try:
        return support.support_files([name], plan.settings).get(name) == plan.read(path)
    except (OSError, LookupError, HipifyError):
        return False
