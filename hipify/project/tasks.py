"""The work on one file. A task holds all that it needs, so that any process can perform it."""

from __future__ import annotations

import os
from typing import Literal, NamedTuple

from hipify.diagnostics import Diagnostic, HipifyError
from hipify.encoding import from_name
from hipify.facts import BuildContext, FileContext, Role, Translation, Use
from hipify.project import disk
from hipify.project.build_scripts import obstacles
from hipify.project.discover import Entry
from hipify.project.references import RenamedNames, follow
from hipify.settings import Settings
from hipify.tables.diagnostics import diagnostic

Status = Literal["translated", "unchanged", "copied", "linked", "support", "failed"]

SUPPORT_MODE = 0o644


class Remark(NamedTuple):
    """A diagnostic for the line that includes `name`."""

    name: str
    code: str
    message: str


class Task(NamedTuple):
    entry: Entry
    output: str
    role: Role
    context: FileContext | BuildContext | None = None
    """None for a file that the engine does not see."""
    link: str | None = None
    support_folder: str | None = None
    renamed: RenamedNames | None = None
    remarks: tuple[Remark, ...] = ()
    failure: Diagnostic | None = None
    """Why it could not be surveyed."""
    is_build_script: bool = False
    """It builds CUDA, and is read for what will stop that."""

    @property
    def is_copy(self) -> bool:
        return self.context is None and self.renamed is None and not self.is_build_script


class Outcome(NamedTuple):
    status: Status
    translation: Translation


class FileResult(NamedTuple):
    """One file of the output."""

    source: str | None
    """None for a support file."""
    output: str | None
    """None if it failed."""
    status: Status
    role: Role
    data: bytes | None = None
    """None for a link, and for a copy, which may be too large to hold."""
    link: str | None = None
    mode: int = SUPPORT_MODE
    diagnostics: tuple[Diagnostic, ...] = ()
    uses: tuple[Use, ...] = ()
    support: tuple[str, ...] = ()
    """The support files that it needs."""


def perform(root: str, settings: Settings, task: Task) -> Outcome:
    """Translate one file. Whatever goes wrong with it is an outcome, so that the others go on."""
    path = task.entry.path
    if task.failure:
        return Outcome("failed", Translation(b"", (task.failure,)))
    if task.link is not None:
        return Outcome("linked", Translation(b""))
    try:
        if task.is_copy:
            open(os.path.join(root, task.entry.file), "rb").close()
            return Outcome("copied", Translation(b""))
        source = disk.read_source(os.path.join(root, task.entry.file))
        return transform(source, settings, task)
    except Exception as error:
        return Outcome("failed", Translation(b"", (failure(path, error),)))


def transform(data: bytes, settings: Settings, task: Task) -> Outcome:
    path = task.entry.path
    translation = _translate(data, task.context, settings)
    output, added = translation.data, [_place(remark, path, data) for remark in task.remarks]
    if task.renamed:
        in_script = task.context is None
        output = follow(output, path, task.renamed, in_script)[0]
        added += follow(data, path, task.renamed, in_script)[1]  # Lines are those of the input.
    added += obstacles(data, path) if task.is_build_script else ()
    added = [found for found in added if found.code not in settings.ignore]
    translation = translation._replace(data=output, diagnostics=(*translation.diagnostics, *added))
    if output != data:
        return Outcome("translated", translation)
    return Outcome("unchanged" if task.context else "copied", translation)


def _translate(data: bytes, context: FileContext | BuildContext | None, settings: Settings) -> Translation:
    if context is None:
        return Translation(data)

    from hipify import engine

    return (
        engine.translate(data, context, settings)
        if isinstance(context, FileContext)
        else engine.translate_build(data, context, settings)
    )


def failure(path: str, error: Exception) -> Diagnostic:
    if isinstance(error, OSError):
        code, message = "unreadable", f"cannot read it: {disk.cause(error)}"
    elif isinstance(error, disk.TooLargeError):
        code, message = "file-too-large", str(error)
    elif isinstance(error, HipifyError):
        code, message = "file-refused", str(error).removeprefix(f"{path}: ")
    else:
        code, message = "internal-error", f"hipify failed on this file: {error!r}"
    return diagnostic(path, 1, 1, code, message)


def _place(remark: Remark, path: str, data: bytes) -> Diagnostic:
    name = from_name(remark.name)
    for number, line in enumerate(data.splitlines(), 1):
        if name in line and b"include" in line:
            return diagnostic(path, number, line.index(name) + 1, *remark[1:])
    return diagnostic(path, 1, 1, *remark[1:])
