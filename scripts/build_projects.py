"""Download real CUDA projects, translate them, and build them whole with no edit."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from hipify import Settings, translate_tree

_SCRIPTS = Path(__file__).parent
_GPU = "gfx90a"


class Project(NamedTuple):
    """An entry of projects.toml."""

    name: str
    build: str
    product: str
    holds: Sequence[str] = ()
    debian: Sequence[str] = ()
    pypi: str = ""
    is_compressed: bool = False


def read_projects() -> dict[str, Project]:
    entries = tomllib.loads((_SCRIPTS / "projects.toml").read_text())
    return {name: Project(name, **entry) for name, entry in entries.items()}


def download(project: Project, folder: Path) -> None:
    if project.debian:
        subprocess.run([_SCRIPTS / "debian-source", *project.debian, folder], check=True)
    elif not folder.exists():
        with tempfile.TemporaryDirectory() as scratch:
            pip = ["pip", "download", "-q", "--no-deps", "--no-binary", project.name, "-d", scratch]
            subprocess.run([*pip, project.pypi], check=True)
            shutil.unpack_archive(next(Path(scratch).iterdir()), f"{scratch}/tree", filter="data")
            shutil.move(next(Path(scratch, "tree").iterdir()), folder)


def build(project: Project, work: Path) -> str:
    """Why it failed, or nothing."""
    tree, folder, log = (
        work / "out" / project.name,
        work / "build" / project.name,
        work / f"{project.name}.log",
    )
    command = ["sh", "-c", f'. "$0/env.sh" && {project.build}', str(work / "toolkit")]
    with log.open("wb") as output:
        environment = os.environ | {"BUILD": str(folder)}
        done = subprocess.run(command, cwd=tree, env=environment, stdout=output, stderr=output, check=False)
    product = tree / project.product.replace("$BUILD", str(folder))
    if done.returncode or not product.is_file():
        return f"Fails: see {log.name}"
    content = product.read_bytes()
    gpu_code = "CCOB" if project.is_compressed else f"amdhsa--{_GPU}"
    absent = [name for name in (gpu_code, *project.holds) if name.encode() not in content]
    return f"Builds without {', '.join(absent)}" if absent else ""


@click.command(help=f"{__doc__} It needs ROCm 7.2. What is in WORK already is kept, and built on.")
@click.argument("work", type=click.Path(file_okay=False, path_type=Path, resolve_path=True))
@click.argument("names", nargs=-1, type=click.Choice(list(read_projects())))
def main(work: Path, names: tuple[str, ...]) -> None:
    (work / "src").mkdir(parents=True, exist_ok=True)
    subprocess.run(
        [sys.executable, "-m", "hipify", "toolkit", work / "toolkit", "--gpu-arch", _GPU], check=True
    )
    click.echo(
        "| Project | From | Files translated | Errors | Warnings | Result |\n|---|---|---|---|---|---|"
    )
    failures = []
    for project in (each for each in read_projects().values() if not names or each.name in names):
        download(project, work / "src" / project.name)
        settings = Settings(rocm=(7, 2), gpu_architectures=(_GPU,))
        report = translate_tree(work / "src" / project.name, work / "out" / project.name, settings=settings)
        found = Counter(each.severity for each in report.diagnostics)
        translated = sum(file.status == "translated" for file in report.files)
        failures.append(build(project, work))
        origin = f"Debian {project.debian[0]}" if project.debian else "PyPI"
        cells = (project.name, origin, translated, found["error"], found["warning"], failures[-1] or "Whole")
        click.echo(f"| {' | '.join(map(str, cells))} |")
    sys.exit(any(failures))


if __name__ == "__main__":
    main()
