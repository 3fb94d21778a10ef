"""`hipify check`."""

from __future__ import annotations

import hashlib
import shlex
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import click

from hipify.cli import output
from hipify.cli.options import SettingsFor, jobs_option, report_options, settings_options
from hipify.cli.output import root_of
from hipify.cli.review import Review, review_options
from hipify.diagnostics import HipifyError, printable
from hipify.output.golden import Golden
from hipify.project.plan import Plan, make_plan
from hipify.project.results import FileResult, TreeReport, report_of, results
from hipify.project.workers import Workers
from hipify.report.drift import Drift, drift_of, extras
from hipify.report.formats import path_prefix


class _Comparison(NamedTuple):
    report: TreeReport
    drifts: list[Drift]
    to_write: list[FileResult]


class _Remembering(click.Command):
    """Keeps the arguments as they were typed, to print the command that updates the golden."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.obj = tuple(args)
        return super().parse_args(ctx, args)


@click.command("check", cls=_Remembering)
@click.argument("source", metavar="SRC")
@click.argument("golden_path", metavar="GOLDEN")
@click.option("--update", is_flag=True, help="Make GOLDEN the translation, deleting its extra files.")
@click.option("--force", is_flag=True, help="Let --update change what looks like the wrong folder.")
@settings_options
@jobs_option
@report_options
@review_options
@click.pass_obj
def command(
    typed: Sequence[str],
    source: str,
    golden_path: str,
    update: bool,
    force: bool,
    settings_for: SettingsFor,
    jobs: int,
    format: str,
    strict: bool,
    verbose: bool,
    review: Review,
) -> None:
    """Fail with a diff when GOLDEN is not what `translate` would write from SRC."""
    settings, golden = settings_for(source), Golden(source, golden_path)
    types = review.types(settings, jobs, [golden_path])
    kept_in = None
    with golden.opened(update) as writer, Workers(jobs) as workers:
        plan = make_plan(source, settings, leave_out=[golden_path], workers=workers)
        done, drifts, to_write = _compare(golden, plan, results(plan, types=types, workers=workers))
        if plan.unreadable or any(file.status == "failed" for file in done.files):
            output.report(format, done.files, done.diagnostics, verbose, root_of(source))
            raise HipifyError("some files could not be translated, so the golden was not compared or changed")
        if writer:
            extra = [drift.path for drift in drifts if drift.kind == "extra"]
            if not force:
                translated = sum(file.status == "translated" for file in done.files)
                changed = [drift.path for drift in drifts if drift.kind == "changed"]
                golden.check_folder(plan, translated, changed, extra)
            kept_in = golden.update(writer, plan, to_write, extra)
    done = done._replace(diagnostics=review.filtered(done.diagnostics))
    _report(format, done, [] if update else drifts, verbose, root_of(source), golden.folder)
    sys.stderr.write(_summary(drifts, update, typed))
    if kept_in:
        sys.stderr.write(f"hipify: the files that it replaced or deleted are kept in {printable(kept_in)}\n")
    review.finish()
    if (drifts and not update) or (strict and any(found.severity == "error" for found in done.diagnostics)):
        sys.exit(1)


def _compare(golden: Golden, plan: Plan, found: Iterable[FileResult]) -> _Comparison:
    seen, drifts, to_write, expected = [], [], [], set()
    for result in found:
        seen.append(result._replace(data=None, uses=()))
        if result.output is not None:
            expected.add(golden.path_of(result))
            if drift := drift_of(golden, plan, result):
                drifts.append(drift)
                to_write.append(result)
    return _Comparison(report_of(plan, seen), sorted([*drifts, *extras(golden, expected)]), to_write)


def _report(
    format: str, done: TreeReport, drifts: Sequence[Drift], verbose: bool, root: str, golden: str
) -> None:
    """Drift is reported at the golden's files, and all else at the sources."""
    source_prefix, golden_prefix = ("", "") if format == "json" else (path_prefix(root), path_prefix(golden))
    diagnostics = [found._replace(path=source_prefix + found.path) for found in done.diagnostics]
    diagnostics += [drift.diagnostic(golden_prefix) for drift in drifts]
    patch = b"".join(drift.patch for drift in drifts)
    if format == "text":
        output.write_bytes(patch)
    elif format == "github" and patch:
        # Actions would obey a source line that starts with `::`. The text cannot hold its own digest.
        token = hashlib.sha256(patch).hexdigest().encode()
        output.write_bytes(b"::stop-commands::%s\n%s::%s::\n" % (token, patch, token))
    else:
        sys.stderr.buffer.write(patch)
    output.report(format, done.files, diagnostics, verbose)


def _summary(drifts: Sequence[Drift], updated: bool, typed: Sequence[str]) -> str:
    if not drifts:
        return "hipify: the golden is up to date\n"
    kinds = Counter(drift.kind for drift in drifts)
    counts = ", ".join(f"{kinds[kind]} {kind}" for kind in ("changed", "missing", "extra") if kinds[kind])
    if updated:
        return f"hipify: updated the golden, which had files: {counts}\n"
    words = ["--update", *typed] if "--" in typed else [*typed, "--update"]
    again = printable(shlex.join(["hipify", "check", *words]))
    return f"hipify: the golden has drifted: {counts}. To update it, run:\n  {again}\n"
