"""Write the translation of a tree into another folder, redoing only what changed."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection

from hipify.diagnostics import HipifyError
from hipify.output import manifest
from hipify.output.manifest import Manifest
from hipify.output.shortcut import Shortcut
from hipify.output.state import State, locked
from hipify.output.update import Update
from hipify.project import disk, keys, paths
from hipify.project.discover import list_input
from hipify.project.plan import Plan, make_plan
from hipify.project.results import Progress, TreeReport, TypeSource
from hipify.project.workers import Workers
from hipify.settings import Settings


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
        # What libclang says depends on files that we do not watch.
        key = os.urandom(8).hex() if types else keys.run_key(root, settings, reverse)
        listing = list_input(root, [output, *leave_out])
        shortcut = Shortcut(state, root, key, listing)
        if not then and (report := shortcut.recall()):
            return report
        shortcut.forget()
        found = manifest.load(state)
        old = (found or Manifest()).for_run(key)
        plan = make_plan(
            root, settings, reverse=reverse, workers=workers, known=old.findings, listing=listing
        )
        _check_letter_case(plan, state)
        update = Update(plan, state, old, force)
        if found is None:
            update.warn(
                ".", "manifest-damaged", f"{state.path(disk.MANIFEST)} is damaged, and was made again"
            )
        state.start_staging()
        try:
            update.stage_files(workers, types, progress)
            update.stage_support()
            report = update.commit(found)
            if update.is_repeatable:
                shortcut.remember(report, plan.unlisted, update.stamps, plan.folders)
            if then:
                then(plan, [path for path, record in update.records.items() if record.status != "failed"])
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
