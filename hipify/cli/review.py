"""The options that `translate`, `check` and `scan` add to a plain run: libclang's types, and a baseline."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

import click

from hipify.cli.options import Command, stacked
from hipify.cli.output import root_of
from hipify.diagnostics import Diagnostic, HipifyError
from hipify.output.files import write_file
from hipify.project.plan import make_plan
from hipify.project.results import TypeSource
from hipify.report.sources import lines_at
from hipify.settings import Settings


class _Choices(NamedTuple):
    semantic: bool
    baseline: str | None
    update_baseline: bool


_review_options = stacked(
    (
        click.option("--semantic", is_flag=True, help="Ask libclang for types where syntax cannot decide."),
        click.option(
            "--baseline", metavar="FILE", help="Hide the diagnostics in FILE; exit with 1 on new ones."
        ),
        click.option("--update-baseline", is_flag=True, help="Record this run's diagnostics in that FILE."),
    )
)


def review_options(command: Command) -> Command:
    """The command gets them as one argument, `review`."""

    @functools.wraps(command)
    def with_review(*arguments: Any, **values: Any) -> Any:
        choices = _Choices(*map(values.pop, _Choices._fields))
        return command(*arguments, review=Review(choices, values["source"]), **values)

    return _review_options(with_review)


class Review:
    """One run's use of them: ask for `types`, pass the diagnostics through `filtered`, then call `finish`."""

    def __init__(self, choices: _Choices, source: str) -> None:
        if choices.update_baseline and not choices.baseline:
            raise HipifyError("--update-baseline needs --baseline FILE")
        if source == "-" and (choices.semantic or choices.baseline):
            raise HipifyError("--semantic and --baseline need a file or a folder, not standard input")
        self.has_baseline = bool(choices.baseline)
        self._choices = choices
        self._source = source
        self._from_libclang: Collection[Diagnostic] = ()
        self._verdict = ""
        self._fails = False
        if choices.baseline and not choices.update_baseline:
            from hipify.report import baseline  # Its hashlib takes 6 ms to import.

            self._known = baseline.load(choices.baseline)  # Before anything is written.

    def types(self, settings: Settings, jobs: int, leave_out: Collection[str] = ()) -> TypeSource | None:
        if not self._choices.semantic:
            return None

        from hipify.project.compile_commands import load_flags
        from hipify.semantic.project import read_types  # With libclang, which is slow to import.

        flags = load_flags(settings.define, settings.compile_commands, settings.undefine)
        plan = make_plan(self._source, settings, leave_out=leave_out)
        found = read_types(plan, flags, jobs or os.cpu_count() or 1)
        self._from_libclang = found.diagnostics
        return lambda path, _: found.by_file.get(path)

    def filtered(self, diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
        """With libclang's warnings, and without what the baseline knows."""
        every = sorted([*diagnostics, *self._from_libclang])
        if not self._choices.baseline:
            return tuple(every)
        root = root_of(self._source)
        return tuple(
            self._against(self._choices.baseline, every, lambda path: lines_at(os.path.join(root, path)))
        )

    def finish(self, quiet: bool = False) -> None:
        if self._verdict and not quiet:
            sys.stderr.write(f"hipify: baseline: {self._verdict}\n")
        if self._fails:
            sys.exit(1)

    def _against(
        self, path: str, every: list[Diagnostic], lines_of: Callable[[str], list[str]]
    ) -> list[Diagnostic]:
        from hipify.report import baseline

        if self._choices.update_baseline:
            baseline.check_replaceable(path)
            write_file(path, baseline.dump(every, lines_of))
            notes = [found for found in every if found.severity == "note"]
            self._verdict = f"{len(every) - len(notes)} recorded"
            return notes
        shown, known, fixed = baseline.compare(self._known, every, lines_of)
        new = sum(found.severity != "note" for found in shown)
        advice = "; --update-baseline records this state" if new or fixed else ""
        self._verdict, self._fails = f"{new} new, {known} known, {fixed} gone{advice}", new > 0
        return shown
