"""`hipify translate`."""

from __future__ import annotations

from typing import Any

import click

from hipify.cli.options import SettingsFor, destination_options, jobs_option, report_options, settings_options
from hipify.cli.review import Review, review_options
from hipify.cli.running import Request, execute
from hipify.diagnostics import HipifyError
from hipify.project.results import TreeReport


@click.command("translate")
@destination_options
@settings_options
@jobs_option
@report_options
@review_options
def command(source: str, settings_for: SettingsFor, review: Review, **options: Any) -> None:
    """Translate CUDA to HIP: the folder SRC into OUT, one file to stdout, or - for stdin."""
    if options["in_place"] and review.has_baseline:
        raise HipifyError("--baseline knows diagnostics by their CUDA lines, which --in-place replaces")
    settings = settings_for(source)
    types = review.types(settings, options["jobs"], [options["output"]] if options["output"] else [])

    def reviewed(done: TreeReport) -> TreeReport:
        return done._replace(diagnostics=review.filtered(done.diagnostics))

    execute(Request(source, settings=settings, types=types, review=reviewed, **options))
    review.finish(options["quiet"])
