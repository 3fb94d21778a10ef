"""`hipify headers`."""

from __future__ import annotations

import click

from hipify.cli import output
from hipify.cli.options import SettingsFor, jobs_option, settings_options
from hipify.diagnostics import printable
from hipify.project.plan import make_plan
from hipify.project.workers import Workers
from hipify.report.formats import JSON_VERSION, dump_json


@click.command("headers")
@click.argument("source", metavar="SRC")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", help="How to report.")
@settings_options
@jobs_option
def command(source: str, format: str, settings_for: SettingsFor, jobs: int) -> None:
    """Print each file's role, and why. In CMake targets, a header gets HEADER_FILE_ONLY."""
    with Workers(jobs) as workers:
        plan = make_plan(source, settings_for(source), workers=workers)
    diagnostics = sorted([*plan.diagnostics, *(task.failure for task in plan.tasks if task.failure)])
    if format == "json":
        files = [
            {
                "source": task.entry.path,
                "output": task.output,
                "status": "planned",
                "role": task.role,
                "reason": plan.reasons[task.entry.path],
            }
            for task in plan.tasks
        ]
        found = [diagnostic._asdict() for diagnostic in diagnostics]
        click.echo(dump_json({"version": JSON_VERSION, "files": files, "diagnostics": found}), nl=False)
        return
    for path, role in plan.roles.items():
        click.echo(printable(f"{role:<7} {path}: {plan.reasons[path]}"))
    output.report("text", (), diagnostics, root=output.root_of(source))
