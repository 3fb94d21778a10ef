"""A command whose arguments follow another tool's rules."""

from __future__ import annotations

import click


class Passthrough(click.Command):
    """Leaves every argument in `context.args` as it was typed, `--` and `--help` too."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.args = args
        return args
