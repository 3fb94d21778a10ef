"""Carry out a plan in memory."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from hipify import support
from hipify.diagnostics import Diagnostic, HipifyError
from hipify.edits import Span
from hipify.facts import ExpressionType, FileContext, Role
from hipify.project.paths import is_support
from hipify.project.plan import Plan
from hipify.project.tasks import FileResult as FileResult
from hipify.project.tasks import Outcome, Status, Task, perform
from hipify.project.workers import Workers

TypeSource = Callable[[str, bytes], Mapping[Span, ExpressionType] | None]
"""Given a C++ file's path in the tree and its bytes, what libclang says of its expressions."""

Progress = Callable[[int, int], None]
"""Called with the number of files done, and the number to do."""


class FileReport(NamedTuple):
    """What became of one file of the input. Paths are relative to the input and the output folder."""

    source: str
    output: str | None
    status: Status
    role: Role


class TreeReport(NamedTuple):
    """What a run did. `written` and `removed` name only the files of the output that it touched."""

    files: tuple[FileReport, ...]
    diagnostics: tuple[Diagnostic, ...]
    written: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


def results(
    plan: Plan,
    *,
    types: TypeSource | None = None,
    workers: Workers | None = None,
    progress: Progress | None = None,
    cached: Mapping[str, FileResult] = {},
) -> Iterator[FileResult]:
    """Each file in the order of its path, then the support files. `plan.diagnostics` has to be added.

    `cached` has, by output path, the results that need not be made again.
    """
    tasks = [task for task in plan.tasks if task.output not in cached]
    work = partial(perform, plan.root, plan.settings)
    outcomes = (workers or Workers()).map(work, _with_types(plan, tasks, types), _sizes(tasks), plan.settings)
    wanted: dict[str, set[str]] = {}
    old_support, done = [], 0
    for task in plan.tasks:
        if (result := cached.get(task.output)) is None:
            result, done = _result(task, next(outcomes)), done + 1
            if progress:
                progress(done, len(tasks))
        if task.support_folder and result.support:
            wanted.setdefault(task.support_folder, set()).update(result.support)
        if is_support(task.output):
            old_support.append(result)
        else:
            yield result
    next(outcomes, None)  # Lets the pool see that its work is over.
    needed = {
        f"{folder}/{name}": data
        for folder, names in sorted(wanted.items())
        for name, data in sorted(support.support_files(frozenset(names), plan.settings).items())
    }
    yield from (result for result in old_support if result.output not in needed)
    for path, data in needed.items():
        yield FileResult(None, path, "support", "build" if path.endswith(".cmake") else "header", data)


def _result(task: Task, outcome: Outcome) -> FileResult:
    status, translation = outcome
    failed = status == "failed"
    return FileResult(
        task.entry.path,
        None if failed else task.output,
        status,
        task.role,
        None if failed or task.is_copy else translation.data,
        task.link,
        task.entry.mode,
        translation.diagnostics,
        translation.uses,
        tuple(sorted(translation.support)),
    )


def _sizes(tasks: Iterable[Task]) -> dict[str, int]:
    """How much work each task is. Copying is far cheaper than translating."""
    return {task.entry.path: task.entry.size // (100 if task.is_copy else 1) for task in tasks}


def _with_types(plan: Plan, tasks: Iterable[Task], types: TypeSource | None) -> Iterator[Task]:
    for task in tasks:
        if types and isinstance(task.context, FileContext):
            try:
                data = plan.read(task.entry.path)
            except HipifyError:  # Reported when the task is performed.
                yield task
                continue
            task = task._replace(context=task.context._replace(types=types(task.entry.path, data)))
        yield task


def report_of(plan: Plan, found: Iterable[FileResult]) -> TreeReport:
    files, diagnostics = [], list(plan.diagnostics)
    for result in found:
        diagnostics += result.diagnostics
        if result.source is not None:
            files.append(FileReport(result.source, result.output, result.status, result.role))
    return TreeReport(tuple(files), tuple(sorted(diagnostics)))
