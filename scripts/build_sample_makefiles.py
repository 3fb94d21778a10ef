"""Build translated CUDA samples with their unedited Makefiles, through a toolkit folder."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

import click

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path, resolve_path=True)


def build(sample: Path, toolkit: Path) -> str:
    """Why it failed, or nothing. A sample that waives itself also makes `make` succeed, but links nothing."""
    command = ["make", "-C", str(sample), f"CUDA_PATH={toolkit}", f"EXTRA_CCFLAGS={_linker_flags()}"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        lines = done.stderr.splitlines()
        return next((line for line in lines if "error" in line), lines[-1])
    programs = (path for path in sample.iterdir() if path.is_file() and os.access(path, os.X_OK))
    return "" if any(path.read_bytes()[:4] == b"\x7fELF" for path in programs) else "waived by its Makefile"


def _linker_flags() -> str:
    """The Makefiles overwrite LDFLAGS, where a test installation of ROCm keeps what it needs."""
    return " ".join(flag.replace(",", r"\\,") for flag in os.environ.get("LDFLAGS", "").split())


@click.command(help=f"{__doc__} TREE is the output of `hipify translate`. What is built already is kept.")
@click.argument("tree", type=_FOLDER)
@click.argument("toolkit", type=_FOLDER)
@click.argument("names", nargs=-1)
def main(tree: Path, toolkit: Path, names: tuple[str, ...]) -> None:
    samples = sorted(path.parent for path in tree.glob("Samples/*/*/Makefile"))
    samples = [sample for sample in samples if not names or sample.name in names]
    built = 0
    for sample in samples:
        failure = build(sample, toolkit)
        built += not failure
        click.echo(f"{sample.name}\t{failure or 'ok'}")
    click.echo(f"{built} of {len(samples)} compile and link")


if __name__ == "__main__":
    main()
