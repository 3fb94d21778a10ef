"""`hipify cmake-dir`."""

from __future__ import annotations

import os

import click

from hipify import support


@click.command("cmake-dir")
def command() -> None:
    """Print the folder of the CMake package, for -DHipify_DIR or CMAKE_PREFIX_PATH."""
    click.echo(os.path.join(support.FOLDER, "cmake", "package").replace(os.sep, "/"))
