"""Record what the corpus's programs print on an NVIDIA GPU, for the tests to compare translations with.

It needs nvcc and a GPU of compute capability 9.0 or later. NAMES are cases such as `warps/votes`; with none,
it takes each case whose recording is missing or stale. A program is recorded if it succeeds and prints the
same every time. It is then taken to HIP and back, and has to print the same again.
"""

from __future__ import annotations

import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from tests.corpus import RUNNING, Case, nvcc_flags, output_of

REPEATS = 3


def printed_by(case: Case, tree: Path, program: Path) -> set[str]:
    build = ["nvcc", "-arch=native", *nvcc_flags(), *case.flags, *case.sources(tree), "-o", program, "-lcuda"]
    output_of(build, tree)
    return {output_of(["timeout", "60", program], tree) for _ in range(REPEATS)}


def record(case: Case, judge: str) -> str | None:
    """What went wrong, if anything did."""
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "program")
        try:
            original = printed_by(case, case.folder / "cuda", program)
            if len(original) > 1 or original == {""}:
                return f"not recorded: it prints nothing, or not always the same: {original}"
            case.write_recording(min(original), judge)
            if not (case.folder / "hip").is_dir():
                return "recorded, but it has no golden to take back: run pytest --update"
            returned = printed_by(case, case.write_reversed(Path(scratch)), program)
        except AssertionError as failure:
            return str(failure)
    return None if returned == original else f"it prints {original}, and after a round trip {returned}"


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice([case.name for case in RUNNING]), metavar="[NAMES]...")
@click.option("--all", "every", is_flag=True, help="Record every case again.")
def main(names: tuple[str, ...], every: bool) -> None:
    cases = [case for case in RUNNING if every or (case.name in names if names else case.recording is None)]
    gpu = subprocess.check_output(
        ["nvidia-smi", "--id=0", "--query-gpu=name", "--format=csv,noheader"], text=True
    )
    release = subprocess.check_output(["nvcc", "--version"], text=True).split("release ")[1].split(",")[0]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        reasons = list(pool.map(lambda case: record(case, f"{gpu.strip()}, CUDA {release}"), cases))
    for case, reason in zip(cases, reasons, strict=True):
        if reason:
            click.echo(f"{case.name}: {reason}", err=True)
    click.echo(f"{reasons.count(None)} of {len(cases)} were recorded and survive the round trip")
    raise SystemExit(any(reasons))


if __name__ == "__main__":
    main()
