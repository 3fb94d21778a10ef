"""`hipify translate`."""

from __future__ import annotations

from typing import Any

import click

from hipify.cli.options import SettingsFor, destination_options, jobs_option, report_options, settings_options
from hipify.cli.running import Request, execute


@click.command("translate")
@destination_options
@settings_options
@jobs_option
@report_options
def command(source: str, settings_for: SettingsFor, **options: Any) -> None:
    """Translate CUDA to HIP: the folder SRC into OUT, one file to stdout, or - for stdin."""
    execute(Request(source, settings=settings_for(source), **options))
