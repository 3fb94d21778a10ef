"""The `hipify` group, which loads only the command that is run."""

from __future__ import annotations

import importlib
import os
import sys
from typing import Any

import click

import hipify
from hipify.diagnostics import HipifyError, nearest, printable

EXIT_TROUBLE = 2
EXIT_INTERRUPTED = 130

COMMANDS = (
    "translate",
    "check",
    "reverse",
    "roundtrip",
    "scan",
    "headers",
    "verify",
    "lookup",
    "explain",
    "perl",
    "flags",
    "nvcc",
    "toolkit",
    "torch",
    "cmake-dir",
)
_PRIVATE_COMMANDS = ("_cmake-step",)


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = "hipify.cli." + cmd_name.lstrip("_").replace("-", "_")
        if cmd_name not in COMMANDS + _PRIVATE_COMMANDS:
            return None
        command: click.Command = importlib.import_module(module).command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS + _PRIVATE_COMMANDS and not ctx.resilient_parsing:
            ctx.fail(f"No such command {args[0]!r}; {nearest(args[0], COMMANDS)}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """Click would exit with 1 for Ctrl-C and for a closed pipe, and here that means a failed check."""
        try:
            try:
                return super().invoke(ctx)
            finally:
                _flush_stdout()
        except BrokenPipeError:  # The reader has seen enough, which needs no message.
            ctx.exit(EXIT_TROUBLE)
        except (HipifyError, OSError) as error:
            click.echo("hipify: error: " + "\n".join(map(printable, str(error).split("\n"))), err=True)
            ctx.exit(EXIT_TROUBLE)
        except KeyboardInterrupt:
            click.echo("hipify: interrupted", err=True)
            ctx.exit(EXIT_INTERRUPTED)


def _flush_stdout() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        # Python flushes again on its way out, and would print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        raise HipifyError(f"cannot write to standard output: {error.strerror}") from error


@click.group("hipify", cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(hipify.__version__, message="hipify %(version)s")
def group() -> None:
    """Turn a CUDA project, sources and CMake, into one that builds for AMD GPUs.

    Start with: hipify translate SRC -o OUT
    """
