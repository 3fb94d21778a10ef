"""Write the translation of a tree into another folder, redoing only what changed."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from uuid import uuid4

from hipify.diagnostics import HipifyError
from hipify.output import manifest
from hipify.output.manifest import Manifest
from hipify.output.update import Update
from hipify.output.writer import locked
from hipify.project import disk, keys, paths
from hipify.project.plan import Plan, make_plan
from hipify.project.results import Progress, TreeReport, TypeSource, results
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
    root = os.path.realpath(source)
    _check_folders(source, output)
    with locked(output) as writer:
        # What libclang says depends on files that we do not watch.
        run = uuid4().hex if types else keys.run_key(root, settings, reverse)
        found = manifest.load(writer.tree, run)
        old, left_out = found or Manifest(), [output, *leave_out]
        plan = make_plan(
            root, settings, reverse=reverse, leave_out=left_out, workers=workers, known=old.findings
        )
        _check_letter_case(plan, output)
        update = Update(plan, writer, old, force)
        if found is None:
            update.warn(".", "manifest-damaged", f"{output}/{disk.MANIFEST} is damaged, and was made again")
        update.stage(results(plan, types=types, workers=workers, progress=progress, cached=update.cached))
        report = update.commit(run)
        if then:
            then(plan, list(update.records))
        return report


def _check_folders(source: str, output: str) -> None:
    if os.path.lexists(output) and not os.path.isdir(output):
        raise HipifyError(f"{output} is not a folder")
    if os.path.exists(output) and os.path.samefile(source, output):
        raise HipifyError(f"{output} is the input itself; --in-place rewrites a tree where it is")
    if not paths.is_outside(paths.from_root(os.path.realpath(source), os.path.realpath(output))):
        raise HipifyError(f"the input {source} lies inside the output {output}; choose another output folder")


def _check_letter_case(plan: Plan, output: str) -> None:
    if not os.path.exists(
        os.path.join(output, disk.STATE_FOLDER, "LOCK")
    ):  # The lock is named in lower case.
        return
    seen: dict[str, str] = {}
    for task in plan.tasks:
        if (other := seen.setdefault(task.output.casefold(), task.output)) != task.output:
            raise HipifyError(f"{other} and {task.output} would be one file in {output}, which ignores case")
