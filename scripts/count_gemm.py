"""Count what a tiled GEMM of 256 x 256 x 256 executes: translated from wmma and mma.sync, and with rocWMMA.

It needs ROCm in the environment. The emulator runs each program, which checks its own result. These are
counts of wavefront instructions and of the matrix cores' cycles, not times. Ratios are to the first program:
rocWMMA's, or, where its headers are missing, the same kernel on the compiler's built-in functions.
"""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import click

import hipify

SCRIPTS = Path(__file__).parent
LANES = {"gfx90a": 64, "gfx942": 64, "gfx1100": 32}
PROGRAMS = ("rocwmma", "builtins", "wmma", "mma_sync")


class Counts(NamedTuple):
    instructions: int
    cycles: int


def counts_of(source: Path, gpu: str, tile: int, environment: dict[str, str]) -> Counts:
    program = source.with_suffix("")
    flags = [
        "-O3",
        "-std=c++17",
        "-w",
        f"--offload-arch={gpu}",
        f"-DTILE={tile}",
        f"-DWAVEFRONT={LANES[gpu]}",
    ]
    subprocess.run(["hipcc", *flags, source, "-o", program], env=environment, check=True)
    counting = environment | {"HIPIFY_EMULATOR_COUNT": "1"}
    done = subprocess.run([SCRIPTS / "emulate", program], env=counting, capture_output=True, text=True)
    if done.returncode:
        raise click.ClickException(f"{program.name} failed on {gpu}: {done.stdout}{done.stderr}")
    return Counts(*map(int, re.findall(r"(\d+) (?:wavefront instructions|cycles)", done.stderr)))


def has_rocwmma(environment: dict[str, str]) -> bool:
    """Debian's package holds only the outer headers."""
    command = ["hipcc", "-E", "--offload-host-only", "-std=c++17", "-x", "hip", "-"]
    source = b"#include <rocwmma/rocwmma.hpp>"
    return subprocess.run(command, input=source, env=environment, capture_output=True).returncode == 0


def measured(names: Iterable[str], gpu: str, tile: int, environment: dict[str, str]) -> dict[str, Counts]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "hip")
        hipify.translate_tree(SCRIPTS / "gemm", folder)
        return {name: counts_of(folder / f"{name}.cu", gpu, tile, environment) for name in names}


@click.command(help=__doc__)
@click.option("--gpu", "gpus", multiple=True, type=click.Choice(list(LANES)), default=list(LANES))
@click.option("--tile", type=click.Choice(["32", "64"]), default="32", help="The side of a warp's tile.")
def main(gpus: tuple[str, ...], tile: str) -> None:
    click.echo(f"{'GPU':8} {'Program':9} {'Instructions':>20} {'Matrix-core cycles':>20}")
    names = PROGRAMS if has_rocwmma(dict(os.environ)) else PROGRAMS[1:]
    for gpu in gpus:
        found = measured(names, gpu, int(tile), dict(os.environ))
        for name, counts in found.items():
            cells = (f"{own:,} ({own / base:.2f})" for own, base in zip(counts, found[names[0]], strict=True))
            click.echo(f"{gpu:8} {name:9} " + " ".join(f"{cell:>20}" for cell in cells))


if __name__ == "__main__":
    main()
