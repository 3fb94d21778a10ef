"""`hipify perl`."""

from __future__ import annotations

import click

from hipify.cli.passthrough import Passthrough
from hipify.compat.perl.run import main


@click.command("perl", cls=Passthrough)
def command() -> None:
    """Translate files with hipify-perl's command line."""
    main(click.get_current_context().args)
