"""Print reports, each to its stream."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

import click

from hipify.diagnostics import Diagnostic, HipifyError, printable
from hipify.project.disk import cause
from hipify.project.results import Progress, TreeReport
from hipify.report.formats import FileRow, render
from hipify.report.sources import Reader, source_at
from hipify.report.wording import counted, errors_by_switch


def report(
    format: str,
    files: Iterable[FileRow],
    diagnostics: Iterable[Diagnostic],
    verbose: bool = False,
    root: str = "",
    read: Reader = source_at,
) -> None:
    """Text goes to stderr, and the formats that programs read go to stdout."""
    stream = sys.stderr if format == "text" else sys.stdout
    stream.write(render(format, files, diagnostics, verbose, root, read))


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


@contextmanager
def progress_bar(quiet: bool) -> Iterator[Progress | None]:
    """On a terminal, a bar that appears once the number of files is known."""
    with ExitStack() as stack:
        bar = None

        def show(done: int, total: int) -> None:
            nonlocal bar
            if bar is None:
                bar = stack.enter_context(click.progressbar(length=total, show_pos=True, file=sys.stderr))
            bar.update(done - bar.pos)

        yield show if sys.stderr.isatty() and not quiet else None


def summary(done: TreeReport, wrote: bool) -> str:
    statuses = Counter[str](file.status for file in done.files)
    severities = Counter(found.severity for found in done.diagnostics)
    kinds = ("translated", "unchanged", "copied", "linked", "failed")
    files = ", ".join(f"{statuses[kind]} {kind}" for kind in kinds if statuses[kind])
    parts = [f"{counted(len(done.files), 'file')}: {files}" if files else "no files"]
    if wrote:
        parts.append(
            f"{len(done.written)} written" + (f", {len(done.removed)} removed" if done.removed else "")
        )
    parts.append(", ".join(counted(severities[kind], kind) for kind in ("error", "warning", "note")))
    options = (found for found in done.diagnostics if found.code == "own-rocm-option")
    ported = next((printable(f"{found.path}:{found.line}: {found.message}") for found in options), "")
    lines = filter(None, [ported, errors_by_switch(done.diagnostics), "; ".join(parts)])
    return "".join(f"hipify: {line}\n" for line in lines)
