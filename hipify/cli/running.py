"""What `translate` and `reverse` do once their options are read."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from hipify.cli import EXIT_TROUBLE, output
from hipify.cli.build_commands import build_commands
from hipify.diagnostics import HipifyError, printable
from hipify.output.files import write_file
from hipify.output.run import translate_bytes, translate_path
from hipify.project import disk
from hipify.project.plan import make_plan
from hipify.project.results import FileReport, FileResult, TreeReport, TypeSource, report_of, results
from hipify.project.workers import Workers
from hipify.report.sources import Reader, original_at, source_at
from hipify.settings import Settings

STREAM = "-"
_NO_BUILD_FILE = (
    "hipify: no build file was translated: compile with `hipify nvcc`, or add `$(hipify flags)`\n"
)


class Request(NamedTuple):
    source: str
    output: str | None
    settings: Settings
    reverse: bool = False
    in_place: bool = False
    diff: bool = False
    force: bool = False
    stdin_name: str | None = None
    quiet: bool = False
    jobs: int = 0
    format: str = "text"
    strict: bool = False
    verbose: bool = False
    types: TypeSource | None = None
    review: Callable[[TreeReport], TreeReport] | None = None
    """Changes what is reported, and so the exit status."""


def execute(request: Request) -> None:
    _check(request)
    is_folder = request.source != STREAM and os.path.isdir(request.source)
    writes = request.in_place or request.output not in (None, STREAM)
    if request.source == STREAM:
        data = _read_stdin()
        conclude(request, _from_stdin(request, data), summarize=False, wrote=writes, read=lambda _: data)
    else:
        read = partial(original_at, reverse=request.reverse) if request.in_place else source_at
        conclude(request, _from_path(request, writes), is_folder or request.in_place, writes, read)


def conclude(
    request: Request, done: TreeReport, summarize: bool, wrote: bool, read: Reader = source_at
) -> None:
    """Print the report, and exit with the status that it calls for."""
    incomplete = any(file.status == "failed" for file in done.files) or any(
        found.code == "unreadable" for found in done.diagnostics
    )
    done = request.review(done) if request.review else done
    root = output.root_of(request.source)
    output.report(request.format, done.files, done.diagnostics, request.verbose, root, read)
    if request.format == "text" and not request.quiet:
        translated = {file.role for file in done.files if file.status == "translated"}
        if wrote and translated and not request.reverse:
            written = (file.output for file in done.files if file.output and summarize)
            commands = build_commands(request.output or request.source, written)
            sys.stderr.write(_NO_BUILD_FILE * ("build" not in translated))
            sys.stderr.write("".join(f"hipify: to build it: {printable(each)}\n" for each in commands))
        if summarize:
            sys.stderr.write(output.summary(done, wrote))
    if incomplete:
        sys.exit(EXIT_TROUBLE)
    if request.strict and any(found.severity == "error" for found in done.diagnostics):
        sys.exit(1)


def _check(request: Request) -> None:
    ways = {"-o": request.output is not None, "--in-place": request.in_place, "--diff": request.diff}
    chosen = [name for name, given in ways.items() if given]
    if len(chosen) > 1:
        raise HipifyError(f"{' and '.join(chosen)} cannot be used together")
    if request.source == STREAM:
        if request.in_place:
            raise HipifyError("standard input cannot be rewritten in place")
    elif os.path.isdir(request.source) and chosen in ([], ["-o"]) and request.output in (None, STREAM):
        raise HipifyError(f"{request.source} is a folder: give -o OUT, --in-place or --diff")
    if request.format != "text" and (request.diff or request.output == STREAM):
        raise HipifyError(f"--format {request.format} and {chosen[0]} would both write to standard output")


def _from_path(request: Request, writes: bool) -> TreeReport:
    with Workers(request.jobs) as workers, output.progress_bar(request.quiet) as progress:
        if not writes:
            return _print_results(request, workers)
        return translate_path(
            request.source,
            request.output,
            request.settings,
            reverse=request.reverse,
            in_place=request.in_place,
            force=request.force,
            workers=workers,
            types=request.types,
            progress=progress,
        )


def _print_results(request: Request, workers: Workers) -> TreeReport:
    plan = make_plan(request.source, request.settings, reverse=request.reverse, workers=workers)

    def printed() -> Iterator[FileResult]:
        for result in results(plan, types=request.types, workers=workers):
            if request.diff:
                from hipify.project.diff import changes  # RapidFuzz takes 10 ms to import.

                output.write_bytes(b"".join(changes(plan, result)))
            elif request.format == "text":
                output.write_bytes(result.data or b"")
            yield result

    done = report_of(plan, printed())
    if request.diff:
        from hipify.project.diff import removals

        output.write_bytes(b"".join(removals(plan)))
    return done


def _read_stdin() -> bytes:
    if not sys.stdin:
        raise HipifyError("standard input is closed")
    return sys.stdin.buffer.read(disk.MAX_TRANSLATED_BYTES + 1)


def _from_stdin(request: Request, data: bytes) -> TreeReport:
    name = request.stdin_name or ("<stdin>.hip" if request.reverse else "<stdin>.cu")
    role, (status, translation) = translate_bytes(data, name, request.settings, request.reverse)
    if request.diff:
        from hipify.project.diff import unified_diff

        output.write_bytes(unified_diff(data, translation.data, f"a/{name}", f"b/{name}"))
    elif request.output is not None and request.output != STREAM:
        write_file(request.output, translation.data)
    elif request.format == "text":
        output.write_bytes(translation.data)
    file = FileReport(name, request.output or STREAM, status, role)
    return TreeReport((file,), translation.diagnostics)
