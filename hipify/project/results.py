"""Carry out a plan in memory."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from hipify.diagnostics import Diagnostic, HipifyError
from hipify.edits import Span
from hipify.facts import ExpressionType, FileContext, Role
from hipify.project.paths import is_support
from hipify.project.plan import Plan
from hipify.project.tasks import FileResult as FileResult
from hipify.project.tasks import Status, Task, perform
from hipify.project.workers import Workers
from hipify.settings import Settings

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
    plan: Plan, *, types: TypeSource | None = None, workers: Workers | None = None
) -> Iterator[FileResult]:
    """Each file in the order of its path, then the support files. `plan.diagnostics` has to be added."""
    work = partial(perform, plan.root, plan.settings)
    outcomes = (workers or Workers()).map(
        work, with_types(plan, plan.tasks, types), sizes(plan.tasks), plan.settings
    )
    wanted: dict[str, set[str]] = {}
    old_support = []
    for task, (status, translation) in zip(plan.tasks, outcomes, strict=True):
        if task.support_folder and translation.support:
            wanted.setdefault(task.support_folder, set()).update(translation.support)
        failed = status == "failed"
        result = FileResult(
            task.entry.path,
            None if failed else task.output,
            status,
            task.role,
            None if failed or task.is_copy else translation.data,
            task.link,
            task.entry.mode,
            translation.diagnostics,
            translation.uses,
        )
        if is_support(task.output):
            old_support.append(result)
        else:
            yield result
    support = support_files(wanted, plan.settings)
    yield from (result for result in old_support if result.output not in support)
    for path, data in support.items():
        yield FileResult(None, path, "support", "build" if path.endswith(".cmake") else "header", data)


def support_files(wanted: Mapping[str, Iterable[str]], settings: Settings) -> dict[str, bytes]:
    """The content of each support folder, given the names that its files asked for."""
    if not wanted:
        return {}

    from hipify import support

    return {
        f"{folder}/{name}": data
        for folder, names in sorted(wanted.items())
        for name, data in sorted(support.support_files(frozenset(names), settings).items())
    }


def sizes(tasks: Iterable[Task]) -> dict[str, int]:
    """How much work each task is. Copying is far cheaper than translating."""
    return {task.entry.path: task.entry.size // (100 if task.is_copy else 1) for task in tasks}


def with_types(plan: Plan, tasks: Iterable[Task], types: TypeSource | None) -> Iterator[Task]:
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
