"""The `hipify` group, which loads only the command that is run."""

from __future__ import annotations

import importlib
import importlib.util
import sys

import click

import hipify
from hipify.diagnostics import nearest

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
    "nvcc",
    "toolkit",
    "torch",
    "cmake-dir",
)
_PRIVATE_COMMANDS = ("_cmake-step",)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = "hipify.cli." + cmd_name.lstrip("_").replace("-", "_")
        if cmd_name not in COMMANDS + _PRIVATE_COMMANDS or not importlib.util.find_spec(module):
            return None
        command: click.Command = importlib.import_module(module).command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS + _PRIVATE_COMMANDS and not ctx.resilient_parsing:
            ctx.fail(f"No such command {args[0]!r}; {nearest(args[0], COMMANDS)}")
        return super().resolve_command(ctx, args)


@click.group("hipify", cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(hipify.__version__, message="hipify %(version)s")
def group() -> None:
    """Turn a CUDA project, sources and CMake, into one that builds for AMD GPUs.

    Start with: hipify translate SRC -o OUT
    """


def run(arguments: list[str]) -> None:
    try:
        status = group.main(arguments, "hipify", standalone_mode=False)
    except click.Abort as error:  # Click would exit with 1, which means drift.
        raise KeyboardInterrupt from error
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    if status:
        sys.exit(status)
