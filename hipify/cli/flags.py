"""`hipify flags`."""

import click

from hipify.flags.dialect import dialect_flags


@click.command("flags")
def command() -> None:
    """Print the flags that make clang behave as nvcc does."""
    click.echo(" ".join(dialect_flags()))
