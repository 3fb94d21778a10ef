"""The cases of `corpus/`, as the tests that compare and build them see them."""

import tomllib
from pathlib import Path
from typing import NamedTuple

import pytest

from hipify.project.settings_file import settings_from
from hipify.report.roundtrip import write_files
from hipify.support import support_files

ROOT = Path(__file__).parents[1] / "corpus"


class Case(NamedTuple):
    folder: Path
    spec: dict

    @property
    def name(self):
        return self.folder.relative_to(ROOT).as_posix()

    @property
    def settings(self):
        return settings_from(self.spec.get("settings", {}), str(self.folder / "case.toml"))

    @property
    def support(self):
        """The paths of the support files, which the golden leaves out."""
        listing = self.folder / "support.txt"
        return [Path(line) for line in listing.read_text().splitlines()] if listing.exists() else []

    def write_golden(self, folder):
        """The whole translation: the golden, and the package's support files."""
        shipped = support_files((path.name for path in self.support), self.settings)
        write_files(folder, read_tree(self.folder / "hip"))
        write_files(folder, {path.as_posix(): shipped[path.name] for path in self.support})
        return folder


CASES = [Case(spec.parent, tomllib.loads(spec.read_text())) for spec in sorted(ROOT.glob("*/*/case.toml"))]


def named(name):
    return next(case for case in CASES if case.name == name)


def for_each(cases):
    return pytest.mark.parametrize("case", cases, ids=[case.name for case in cases])


def read_tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
