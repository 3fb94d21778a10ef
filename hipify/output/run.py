"""Choose how to translate what a user names: a text, a file or a folder."""

from __future__ import annotations

import os

from hipify.diagnostics import HipifyError
from hipify.facts import BuildContext, FileContext, Role
from hipify.output.files import write_file
from hipify.output.in_place import rewrite
from hipify.output.mirror import mirror
from hipify.project import disk
from hipify.project.discover import Entry
from hipify.project.languages import language_of
from hipify.project.plan import make_plan
from hipify.project.results import Progress, TreeReport, TypeSource, report_of, results
from hipify.project.tasks import Outcome, Task, transform
from hipify.project.workers import Workers
from hipify.settings import Settings


def translate_bytes(data: bytes, path: str, settings: Settings, reverse: bool) -> tuple[Role, Outcome]:
    """Translate a text that belongs to no tree."""
    if len(data) > disk.MAX_TRANSLATED_BYTES:
        raise HipifyError(f"{path}: {disk.TooLargeError()}")

    language, entry = language_of(path), Entry(path, len(data), 0, "")
    if language == "cmake":
        build = BuildContext(path, reverse)
        return "build", transform(data, settings, Task(entry, path, "build", build))
    role: Role = "header" if language == "header" else "source"
    context = FileContext(path, role, reverse, original_path=path)
    return role, transform(data, settings, Task(entry, path, role, context))


def translate_path(
    source: str,
    output: str | None,
    settings: Settings,
    *,
    reverse: bool = False,
    in_place: bool = False,
    force: bool = False,
    workers: Workers | None = None,
    types: TypeSource | None = None,
    progress: Progress | None = None,
) -> TreeReport:
    """Translate a file or a folder into `output`, in place, or nowhere."""
    if in_place:
        return rewrite(source, settings, reverse=reverse, workers=workers, types=types, progress=progress)
    if output == "":
        raise HipifyError("the name of the output is empty")
    if output is not None and os.path.isdir(source):
        return mirror(
            source,
            output,
            settings,
            reverse=reverse,
            force=force,
            workers=workers,
            types=types,
            progress=progress,
        )
    plan = make_plan(source, settings, reverse=reverse, workers=workers)
    found = results(plan, types=types, workers=workers)
    if output is None:
        return report_of(plan, found)
    (result,) = found
    if result.output is None or result.data is None:
        return report_of(plan, [result])
    if os.path.isdir(output) or output.endswith(("/", os.sep)):
        output = os.path.join(output, result.output)
    name = os.path.basename(output)
    if os.path.exists(output) and os.path.samefile(source, output):
        raise HipifyError(f"{output} is the input itself; --in-place rewrites it and keeps a backup")
    written = write_file(output, result.data, result.mode)
    return report_of(plan, [result._replace(output=name)])._replace(written=(name,) * written)
