"""`hipify verify`."""

from __future__ import annotations

import os
import sys
from itertools import groupby

import click

from hipify.cli import output
from hipify.cli.options import SettingsFor, jobs_option, report_options, settings_options
from hipify.cli.output import root_of
from hipify.diagnostics import Diagnostic, HipifyError
from hipify.project import paths
from hipify.project.compile_commands import load_flags
from hipify.project.plan import make_plan
from hipify.project.results import FileReport
from hipify.report.origins import at_source
from hipify.report.sources import lines_at
from hipify.report.wording import counted
from hipify.semantic.project import locate_outputs, verify


@click.command("verify")
@click.argument("source", metavar="SRC")
@click.argument("translated", metavar="OUT")
@settings_options
@jobs_option
@report_options
def command(
    source: str,
    translated: str,
    settings_for: SettingsFor,
    jobs: int,
    format: str,
    strict: bool,
    verbose: bool,
) -> None:
    """Parse OUT against ROCm's headers. Errors name the lines of SRC, and the exit status is then 1."""
    if os.path.isdir(source) and not os.path.isdir(translated):
        raise HipifyError(f"{translated} is not a folder: run hipify translate first")
    settings = settings_for(source)
    plan = make_plan(source, settings, leave_out=[translated])
    located = locate_outputs(plan, translated)
    flags = load_flags(settings.define, settings.compile_commands, settings.undefine)
    parsed, errors = verify(plan, translated, located, flags, jobs or os.cpu_count() or 1)
    diagnostics: list[Diagnostic] = [task.failure for task in plan.tasks if task.failure]
    for path, in_file in groupby(errors, lambda error: error.path):
        diagnostics += at_source(in_file, lines_at(os.path.join(plan.root, path)), lines_at(located[path]))
    folder = os.path.realpath(root_of(translated))
    files = [
        FileReport(path, paths.from_root(located[path], folder), "translated", plan.roles[path])
        for path in parsed
    ]
    output.report(format, files, set(diagnostics), verbose, root_of(source))
    sys.stderr.write(
        f"hipify: parsed {counted(len(parsed), 'file')}: {counted(len(set(diagnostics)), 'error')}\n"
    )
    if diagnostics:
        sys.exit(1)
