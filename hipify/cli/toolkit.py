"""`hipify toolkit`."""

from __future__ import annotations

from pathlib import Path

import click

from hipify.compat.nvcc import toolchain, toolkit
from hipify.project.disk import explained
from hipify.project.settings_file import settings_from


@click.command("toolkit")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--gpu-arch", metavar="GFX", multiple=True, help="What to build for. [gfx90a]")
@click.option("--cuda-version", metavar="VERSION", help="The release that nvcc --version reports. [12.8]")
def command(folder: Path, gpu_arch: tuple[str, ...], cuda_version: str | None) -> None:
    """Lay DIR out like the CUDA toolkit, for make CUDA_HOME=DIR."""
    given = {"gpu-architectures": list(gpu_arch), "cuda-version": cuda_version}
    settings = settings_from({key: value for key, value in given.items() if value}, "the command line")
    found = toolchain.find_toolchain()
    if gpu_arch:
        found = found._replace(architectures=settings.gpu_architectures)
    version = ".".join(map(str, settings.cuda_version)) if cuda_version else toolchain.cuda_version()
    with explained("write", str(folder)):
        toolkit.write_toolkit(folder, found, version)
    click.echo(f"Build a translated tree with: make CUDA_HOME={folder.absolute()}", err=True)
