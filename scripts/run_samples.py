"""Translate the CUDA samples that check themselves, build them, and run them in the emulator."""

from __future__ import annotations

import csv
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import click

from scripts.build_sample_makefiles import build

_SCRIPTS = Path(__file__).parent
_HIPIFY = (sys.executable, "-m", "hipify")
_SOURCE_SUFFIXES = frozenset({".c", ".cpp", ".cu", ".cuh", ".h", ".hpp"})
# Some samples say that they failed, or skipped their test, and still exit with 0.
_BAD_NEWS = re.compile(r"FAIL|NOT OK|[Tt]est failed|[Mm]ismatch|[Ww]aiv")


class Sample(NamedTuple):
    """A row of samples.tsv."""

    name: str
    settings: str  # The emulator's, without their prefix.
    arguments: str
    prints: str

    def folder_in(self, tree: Path) -> Path:
        return next(tree.glob(f"Samples/*/{self.name}"))


def read_samples() -> list[Sample]:
    lines = (_SCRIPTS / "samples.tsv").read_text().splitlines()
    return [Sample(*row) for row in csv.reader(lines, delimiter="\t") if not row[0].startswith("#")]


def translate(tool: str, originals: Path, samples: list[Sample], scratch: Path) -> Path:
    """Either tool gets the samples and Common/, and its default settings."""
    tree = scratch / "cuda"
    for folder in (originals / "Common", *(sample.folder_in(originals) for sample in samples)):
        shutil.copytree(folder, tree / folder.relative_to(originals))
    if tool == "hipify-perl":
        sources = [path for path in tree.rglob("*") if path.suffix in _SOURCE_SUFFIXES]
        subprocess.run([tool, "-inplace", "-quiet-warnings", *sources], capture_output=True, check=True)
        return tree
    # It reports errors in the samples that it cannot translate, and writes the tree all the same.
    subprocess.run([*_HIPIFY, "translate", tree, "-o", scratch / "hip"], capture_output=True, check=False)
    return scratch / "hip"


def compiler_commands(toolkit: Path) -> str:
    """What the stand-in for nvcc would run, which stands for its part in a build."""
    command = [str(toolkit / "bin/nvcc"), "--dryrun", "-c", "any.cu"]
    return subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)


def digests(folder: Path, paths: list[str]) -> dict[str, str]:
    present = (path for path in paths if (folder / path).is_file())
    return {path: hashlib.sha256((folder / path).read_bytes()).hexdigest() for path in present}


def build_if_changed(translated: Path, folder: Path, toolkit: Path) -> str:
    """Why the build failed, or nothing. A program is kept while its commands and sources are the same."""
    record = folder / "built-from.json"
    commands = compiler_commands(toolkit)
    if record.exists():
        earlier = json.loads(record.read_text())
        if earlier == {"commands": commands, "files": digests(translated, list(earlier["files"]))}:
            return ""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(translated, folder)
    if failure := build(folder, toolkit):
        return f"does not build: {failure}"
    read = [path for listing in folder.rglob("*.d") for path in listing.read_text().split()]
    record.write_text(json.dumps({"commands": commands, "files": digests(translated, ["Makefile", *read])}))
    return ""


def run(sample: Sample, folder: Path) -> str:
    """Why the sample did not pass, or nothing."""
    command = [str(_SCRIPTS / "emulate"), f"./{sample.name}", *sample.arguments.split()]
    settings = (setting.split("=") for setting in sample.settings.split())
    environment = os.environ | {f"HIPIFY_EMULATOR_{name}": value for name, value in settings}
    log = folder / "run.log"
    with log.open("w") as stream:
        status = subprocess.call(command, cwd=folder, env=environment, stdout=stream, stderr=stream)
    output = log.read_text(errors="replace")
    if status:
        return f"exits with {status}: see {log}"
    if bad_news := _BAD_NEWS.search(output):
        return f"prints {bad_news[0]!r}: see {log}"
    return "" if sample.prints in output else f"does not print {sample.prints!r}: see {log}"


@click.command(
    help=f"{__doc__} ORIGINALS is from scripts/install-samples. Programs and logs are kept in WORK."
)
@click.argument("originals", type=click.Path(exists=True, file_okay=False, path_type=Path, resolve_path=True))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path, resolve_path=True))
@click.argument("names", nargs=-1)
@click.option(
    "--tool", type=click.Choice(["hipify", "hipify-perl"]), default="hipify", help="What translates."
)
@click.option("--gpu-arch", default="gfx90a", help="The GPU to build for and to emulate.")
@click.option("--build-only", is_flag=True, help="Run nothing.")
def main(
    originals: Path, work: Path, names: tuple[str, ...], tool: str, gpu_arch: str, build_only: bool
) -> None:
    samples = read_samples()
    if unknown := set(names) - {sample.name for sample in samples}:
        raise click.BadParameter(f"not in samples.tsv: {', '.join(sorted(unknown))}", param_hint="NAMES")
    chosen = [sample for sample in samples if not names or sample.name in names]
    toolkit, tree = work / gpu_arch / "toolkit", work / gpu_arch / tool
    subprocess.run([*_HIPIFY, "toolkit", toolkit, "--gpu-arch", gpu_arch], capture_output=True, check=True)
    os.environ["NVCC_APPEND_FLAGS"] = "-MMD"  # Lists the files that each compilation reads.
    passed = 0
    with tempfile.TemporaryDirectory() as scratch:
        translation = translate(tool, originals, samples, Path(scratch))
        shutil.copytree(translation, tree, dirs_exist_ok=True, ignore=shutil.ignore_patterns("Samples"))
        for sample in chosen:
            translated = sample.folder_in(translation)
            folder = tree / translated.relative_to(translation)
            failure = build_if_changed(translated, folder, toolkit)
            if not failure and not build_only:
                failure = run(sample, folder)
            passed += not failure
            click.echo(f"{sample.name}\t{failure or 'ok'}")
    click.echo(f"{passed} of {len(chosen)} {'build' if build_only else 'pass'}")


if __name__ == "__main__":
    main()
