"""`hipify nvcc`."""

from __future__ import annotations

import sys

import click

from hipify.cli.passthrough import Passthrough
from hipify.compat.nvcc.run import main


@click.command("nvcc", cls=Passthrough)
def command() -> None:
    """Take nvcc's command line and run the HIP compiler."""
    sys.exit(main(click.get_current_context().args))
