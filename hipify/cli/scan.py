"""`hipify scan`."""

from __future__ import annotations

import os
import sys
import zlib

import click

from hipify.cli import EXIT_TROUBLE, output
from hipify.cli.options import SettingsFor, jobs_option, report_options, settings_options
from hipify.cli.output import root_of
from hipify.cli.review import Review, review_options
from hipify.diagnostics import HipifyError, printable
from hipify.encoding import text_lines
from hipify.output.files import write_file
from hipify.project import paths
from hipify.project.plan import Plan, make_plan
from hipify.project.results import results
from hipify.project.workers import Workers
from hipify.report import porting, porting_json, porting_text
from hipify.report.formats import path_prefix
from hipify.report.sources import lines_at


@click.command("scan")
@click.argument("source", metavar="SRC")
@click.option("--html", metavar="FILE", help="Also write the report as one web page, with diffs.")
@settings_options
@jobs_option
@report_options
@review_options
def command(
    source: str,
    html: str | None,
    settings_for: SettingsFor,
    jobs: int,
    format: str,
    strict: bool,
    verbose: bool,
    review: Review,
) -> None:
    """Say what porting SRC would take. No source is written."""
    settings = settings_for(source)
    types = review.types(settings, jobs)
    with Workers(jobs) as workers:
        plan = make_plan(source, settings, workers=workers)
        if html is not None:
            _check_page_name(plan, html)
        files, found, translated = [], list(plan.diagnostics), {}
        for result in results(plan, types=types, workers=workers):
            found += result.diagnostics
            if result.source is not None:
                files.append(porting.scanned(result))
                if html and result.status == "translated" and result.data is not None:
                    translated[result.source] = zlib.compress(result.data, 1)  # All are held until the end.
    diagnostics = review.filtered(found)
    port = porting.summarise(files, diagnostics, settings)
    if html:
        write_file(html, _page(plan, port, os.path.basename(os.path.abspath(source)), translated))
    if format == "text":
        sys.stdout.write(porting_text.as_text(port, path_prefix(root_of(source)), verbose))
    elif format == "json":
        sys.stdout.write(porting_json.as_json(port, files, diagnostics))
    else:
        output.report(format, files, diagnostics, verbose, root_of(source))
    if html:
        sys.stderr.write(printable(f"hipify: wrote {html}") + "\n")
    if plan.unreadable or any(file.status == "failed" for file in files):
        sys.exit(EXIT_TROUBLE)
    review.finish()
    if strict and port.count_of("error"):
        sys.exit(1)


def _check_page_name(plan: Plan, html: str) -> None:
    if not html or os.path.isdir(html):
        raise HipifyError(f"--html needs the name of a file, not {html!r}")

    if plan.roles.get(paths.from_root(os.path.realpath(html), plan.root), "other") != "other":
        raise HipifyError(f"--html would replace the project's own {html}")


def _page(plan: Plan, port: porting.Port, name: str, translated: dict[str, bytes]) -> bytes:
    from hipify.report.porting_html import as_html  # Jinja takes 60 ms to import.

    def both_sides(file: porting.ScannedFile) -> tuple[list[str], list[str]]:
        old = lines_at(os.path.join(plan.root, file.source))
        new = translated.pop(file.source, None)
        return old, text_lines(zlib.decompress(new)) if new else old

    return as_html(port, name, both_sides)
