"""The Python API. Its names are importable from `hipify`."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import AnyStr, Generic

from hipify.diagnostics import Diagnostic, HipifyError
from hipify.output.run import translate_bytes, translate_path
from hipify.project.results import FileReport, TreeReport
from hipify.project.settings_file import load_settings
from hipify.project.settings_schema import normalized
from hipify.project.workers import Workers
from hipify.settings import Settings

__all__ = [
    "Diagnostic",
    "FileReport",
    "HipifyError",
    "Settings",
    "SourceReport",
    "TreeReport",
    "load_settings",
    "translate_source",
    "translate_tree",
]


@dataclass(frozen=True)
class SourceReport(Generic[AnyStr]):
    """One translated text. `code` is `str` or `bytes`, as the input was."""

    code: AnyStr
    diagnostics: tuple[Diagnostic, ...]


def translate_source(
    code: AnyStr,
    *,
    path: str | os.PathLike[str] = "input.cu",
    settings: Settings | None = None,
    reverse: bool = False,
) -> SourceReport[AnyStr]:
    """Translate one text, with any support code inline. No file of the project is read.

    `path` names it in diagnostics, and says whether it is a source, a header or CMake.
    """
    data = code.encode(errors="surrogateescape") if isinstance(code, str) else code
    _, (_, translation) = translate_bytes(data, os.fspath(path), normalized(settings or Settings()), reverse)
    diagnostics = tuple(sorted(translation.diagnostics))
    if isinstance(code, str):
        return SourceReport(translation.data.decode(errors="surrogateescape"), diagnostics)
    return SourceReport(translation.data, diagnostics)


def translate_tree(
    source: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    settings: Settings | None = None,
    reverse: bool = False,
    in_place: bool = False,
    force: bool = False,
    jobs: int = 1,
) -> TreeReport:
    """Translate a folder or a file into `output`, or in place. With neither, only report.

    Without `settings`, those of the tree's settings file apply. `jobs=0` uses every core.
    """
    if in_place and output is not None:
        raise HipifyError("give an output or in_place, not both")
    with Workers(jobs) as workers:
        return translate_path(
            os.fspath(source),
            None if output is None else os.fspath(output),
            normalized(settings or load_settings(source)),
            reverse=reverse,
            in_place=in_place,
            force=force,
            workers=workers,
        )
