"""The cases of `corpus/`, as the tests and the script that records them see them."""

import hashlib
import os
import subprocess
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from hipify.project.plan import make_plan
from hipify.project.settings_file import settings_from
from hipify.report.roundtrip import translated, write_files
from hipify.support import support_files

ROOT = Path(__file__).parents[1] / "corpus"


class Case(NamedTuple):
    folder: Path
    spec: dict[str, Any]

    @property
    def name(self):
        return self.folder.relative_to(ROOT).as_posix()

    @property
    def settings(self):
        return settings_from(self.spec.get("settings", {}), str(self.folder / "case.toml"))

    @property
    def runs(self):
        return self.spec.get("runs", False)

    @property
    def flags(self):
        return self.spec.get("flags", [])

    def sources(self, tree: Path) -> list[str]:
        """The translation units: those that the case names, or all whose role is `source`."""
        if "sources" in self.spec:
            units = [path for stem in self.spec["sources"] for path in map(str, tree.glob(stem))]
        else:
            units = sorted(
                path for path, role in make_plan(tree, self.settings).roles.items() if role == "source"
            )
        assert units, f"{tree} has nothing to compile"
        return units

    @property
    def support(self):
        """The paths of the support files, which the golden leaves out."""
        listing = self.folder / "support.txt"
        return [Path(line) for line in listing.read_text().splitlines()] if listing.exists() else []

    def write_golden(self, folder):
        """The whole translation: the golden, and the package's support files."""
        stated = make_plan(
            self.folder / "cuda", self.settings
        ).settings  # The build can choose the architecture.
        shipped = support_files((path.name for path in self.support), stated)
        write_files(folder, read_tree(self.folder / "hip"))
        write_files(folder, {path.as_posix(): shipped[path.name] for path in self.support})
        return folder

    def write_reversed(self, scratch: Path) -> Path:
        """What `reverse` makes of the golden, in a new folder of `scratch`."""
        golden = self.write_golden(scratch / "hip")
        write_files(scratch / "cuda", translated(golden, self.settings, reverse=True).files)
        return scratch / "cuda"

    @property
    def digest(self):
        """Of all that decides what the CUDA program prints."""
        inputs = sorted(read_tree(self.folder / "cuda").items())
        return hashlib.sha256(repr((inputs, self.flags)).encode()).hexdigest()[:16]

    @property
    def recording(self):
        """What the input printed on an NVIDIA GPU. None if it was never recorded, or has changed since."""
        file = self.folder / "printed.txt"
        heading, _, printed = (file.read_text() if file.exists() else "").partition("\n")
        return printed if heading.endswith(f" input {self.digest}") else None

    def write_recording(self, printed: str, judge: str) -> None:
        (self.folder / "printed.txt").write_text(f"# {judge}, input {self.digest}\n{printed}")


CASES = [Case(spec.parent, tomllib.loads(spec.read_text())) for spec in sorted(ROOT.glob("*/*/case.toml"))]
RUNNING = [case for case in CASES if case.runs]


def nvcc_flags() -> list[str]:
    """The dialect of the cases, and the headers of the libraries that a toolkit may come without."""
    folders = filter(None, os.environ.get("HIPIFY_CUDA_INCLUDE", "").split(os.pathsep))
    dialect = ["-std=c++17", "--extended-lambda", "--expt-relaxed-constexpr", "-w"]
    return dialect + [f"-I{folder}" for folder in folders]


def output_of(command: list[str | Path], folder: Path, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, f"{command[0]} exited with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout


def named(name):
    return next(case for case in CASES if case.name == name)


def for_each(cases):
    return pytest.mark.parametrize("case", cases, ids=[case.name for case in cases])


def read_tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
