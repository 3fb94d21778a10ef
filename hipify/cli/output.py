"""Print reports, each to its stream."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Iterable

from hipify.diagnostics import Diagnostic, HipifyError
from hipify.project.disk import cause
from hipify.project.results import TreeReport
from hipify.report.formats import FileRow, render

_BAR_WIDTH = 30


def report(
    format: str,
    files: Iterable[FileRow],
    diagnostics: Iterable[Diagnostic],
    verbose: bool = False,
    root: str = "",
) -> None:
    """Text goes to stderr, and the formats that programs read go to stdout."""
    (sys.stderr if format == "text" else sys.stdout).write(render(format, files, diagnostics, verbose, root))


def root_of(source: str) -> str:
    """The folder that the paths of SRC's diagnostics start from."""
    return source if os.path.isdir(source) else os.path.dirname(source)


def write_bytes(data: bytes) -> None:
    try:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:  # The reader has seen enough, which needs no message.
        raise
    except OSError as error:
        raise HipifyError(f"cannot write to standard output: {cause(error)}") from error


def show_progress(done: int, total: int) -> None:
    """Redraw one line of the terminal, and clear it at the end."""
    if done == total:
        sys.stderr.write("\r" + " " * (_BAR_WIDTH + 30) + "\r")
    elif done * 100 // total != (done - 1) * 100 // total:
        sys.stderr.write(f"\r[{'#' * (done * _BAR_WIDTH // total):-<{_BAR_WIDTH}}] {done}/{total} files")
    sys.stderr.flush()


def summary(done: TreeReport, wrote: bool) -> str:
    statuses = Counter[str](file.status for file in done.files)
    severities = Counter(found.severity for found in done.diagnostics)
    kinds = ("translated", "unchanged", "copied", "linked", "failed")
    files = ", ".join(f"{statuses[kind]} {kind}" for kind in kinds if statuses[kind])
    parts = [f"{_counted(len(done.files), 'file')}: {files}" if files else "no files"]
    if wrote:
        parts.append(
            f"{len(done.written)} written" + (f", {len(done.removed)} removed" if done.removed else "")
        )
    parts.append(", ".join(_counted(severities[kind], kind) for kind in ("error", "warning", "note")))
    return "hipify: " + "; ".join(parts) + "\n"


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + "s" * (number != 1)
