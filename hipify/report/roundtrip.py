"""Check the round-trip laws on a tree. F is `translate` and R is `reverse`."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path
from typing import NamedTuple

from hipify.diagnostics import Diagnostic
from hipify.project.diff import unified_diff
from hipify.project.plan import make_plan
from hipify.project.results import results
from hipify.project.workers import Workers
from hipify.settings import Settings

Files = dict[str, bytes]

STABLE = "F(F(x)) = F(x)"
RESTORED = "F(R(F(x))) = F(x)"


class Difference(NamedTuple):
    path: str
    diff: bytes


class Pass(NamedTuple):
    """The sources, CMake files and support files of a tree after one translation."""

    files: Files
    originals: Files
    changed: frozenset[str]
    diagnostics: list[Diagnostic]


class RoundTrip(NamedTuple):
    forward: Pass
    back: Pass
    broken: dict[str, list[Difference]]
    """For each law, the files that break it."""
    lost: list[Difference]
    """The files that do not come back byte for byte."""


def round_trip(src: Path, settings: Settings, workers: Workers | None = None) -> RoundTrip:
    forward = translated(src, settings, workers)
    root = src if src.is_dir() else src.parent
    copied = settings._replace(include_dirs=_inside(settings.include_dirs, root), include=(), exclude=())

    def again(files: Files, reverse: bool = False) -> Pass:
        with tempfile.TemporaryDirectory() as folder:
            write_files(Path(folder), files)
            start = Path(folder) if src.is_dir() else Path(folder, *files)
            return translated(start, copied, workers, reverse)

    back = again(forward.files, reverse=True)
    broken = {
        STABLE: differences(forward.files, again(forward.files).files),
        RESTORED: differences(forward.files, again(back.files).files),
    }
    return RoundTrip(forward, back, broken, differences(forward.originals, back.files))


def translated(src: Path, settings: Settings, workers: Workers | None = None, reverse: bool = False) -> Pass:
    plan = make_plan(src, settings, reverse=reverse, workers=workers)
    files, originals, changed, diagnostics = {}, {}, set(), list(plan.diagnostics)
    for result in results(plan, workers=workers):
        diagnostics += result.diagnostics
        if result.output is None or result.link or (result.source and result.role == "other"):
            continue
        files[result.output] = plan.content(result)
        if result.source:
            originals[result.source] = plan.read(result.source)
            if originals[result.source] != files[result.output]:
                changed.add(result.source)
    return Pass(files, originals, frozenset(changed), sorted(diagnostics))


def write_files(folder: Path, files: Files) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def differences(old: Files, new: Files) -> list[Difference]:
    return [
        Difference(path, unified_diff(old.get(path, b""), new.get(path, b""), f"a/{path}", f"b/{path}"))
        for path in sorted(old.keys() | new.keys())
        if old.get(path) != new.get(path)
    ]


def _inside(folders: tuple[str, ...], root: Path) -> tuple[str, ...]:
    """Include folders as a copy of the tree needs them: relative where they lie inside it."""
    absolute = [Path(os.path.abspath(root / folder)) for folder in folders]
    base = os.path.abspath(root)
    return tuple(str(each.relative_to(base) if each.is_relative_to(base) else each) for each in absolute)
