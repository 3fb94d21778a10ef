"""The cases of `corpus/`, as the tests that compare and build them see them."""

import tomllib
from pathlib import Path
from typing import NamedTuple

import pytest

from hipify.project.settings_file import settings_from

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


CASES = [Case(spec.parent, tomllib.loads(spec.read_text())) for spec in sorted(ROOT.glob("*/*/case.toml"))]


def for_each(cases):
    return pytest.mark.parametrize("case", cases, ids=[case.name for case in cases])


def read_tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
