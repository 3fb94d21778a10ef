"""Write the results of a run as text, JSON, SARIF or GitHub annotations."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import Protocol

from hipify.diagnostics import Diagnostic, HipifyError, printable
from hipify.report.github import as_annotation
from hipify.report.sources import Reader, in_utf16_columns, source_at

JSON_VERSION = 1


class FileRow(Protocol):
    """What the formats need to know of one file."""

    @property
    def source(self) -> str | None: ...
    @property
    def output(self) -> str | None: ...
    @property
    def status(self) -> str: ...
    @property
    def role(self) -> str: ...


def render(
    format: str,
    files: Iterable[FileRow],
    diagnostics: Iterable[Diagnostic],
    verbose: bool = False,
    root: str = "",
    read: Reader = source_at,
) -> str:
    """The report in whole lines, empty when there is nothing to say.

    `root` is the folder that the diagnostics' paths start from. Every format but JSON puts it before
    them, so that editors and CI can open the file, and shows notes only when `verbose`. `read` gives the
    bytes of the file at such a path, for the formats that count columns in characters.
    """
    ordered = sorted(diagnostics)
    if format == "json":
        return dump_json(as_json(files, ordered))
    prefix = path_prefix(root)
    shown = [
        found._replace(path=prefix + found.path) for found in ordered if verbose or found.severity != "note"
    ]
    if format == "text":
        return "".join(f"{as_text(found)}\n" for found in shown)
    if format == "sarif":
        from hipify.report.sarif import as_sarif  # pathlib and urllib take 4 ms to import.

        return dump_json(as_sarif(list(in_utf16_columns(shown, read))))
    if format == "github":
        return "".join(f"{as_annotation(found)}\n" for found in in_utf16_columns(shown, read))
    raise HipifyError(f"unknown format {format!r}: choose text, json, sarif or github")


def as_text(found: Diagnostic) -> str:
    path, line, column, severity, code, message = found
    return printable(f"{_in_utf8(path)}:{line}:{column}: {severity}: {message} [{code}]")


def as_json(files: Iterable[FileRow], diagnostics: Iterable[Diagnostic]) -> dict[str, object]:
    return {
        "version": JSON_VERSION,
        "files": [
            {
                "source": _in_utf8(file.source),
                "output": _in_utf8(file.output),
                "status": file.status,
                "role": file.role,
            }
            for file in files
        ],
        "diagnostics": [found._asdict() | {"path": _in_utf8(found.path)} for found in diagnostics],
    }


def _in_utf8(path: str | None) -> str | None:
    """Under an ASCII locale, Python escapes each byte of a name that is not ASCII."""
    return path and path.encode(errors="surrogateescape").decode(errors="surrogateescape")


def dump_json(document: object) -> str:
    """ASCII only, so that the bytes are the same in every locale."""
    return json.dumps(document, indent=2) + "\n"


def path_prefix(root: str) -> str:
    """`root` with a final slash, relative to the current folder when it lies inside it."""
    if not root:
        return ""
    folder, here = os.path.abspath(root), os.path.join(os.getcwd(), "")
    if os.path.join(folder, "") == here:
        return ""
    shortest = folder.removeprefix(here) if folder.startswith(here) else os.path.normpath(root)
    return shortest.replace(os.sep, "/").rstrip("/") + "/"
