"""`hipify reverse`."""

from __future__ import annotations

from typing import Any

import click

from hipify.cli.options import SettingsFor, destination_options, jobs_option, report_options, settings_options
from hipify.cli.running import Request, execute


@click.command("reverse")
@destination_options
@settings_options
@jobs_option
@report_options
def command(source: str, settings_for: SettingsFor, **options: Any) -> None:
    """Translate HIP back to CUDA: the folder SRC into OUT, one file to stdout, or - for stdin."""
    execute(Request(source, settings=settings_for(source), reverse=True, **options))
