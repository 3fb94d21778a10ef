"""`hipify perl`."""

from __future__ import annotations

import click

from hipify.cli.passthrough import Passthrough


@click.command("perl", cls=Passthrough)
def command() -> None:
    """Translate files with hipify-perl's command line."""
    from hipify.compat.perl.run import main

    main(click.get_current_context().args)
