"""Print the CPU time that each rule takes on a tree: `python -m scripts.rule_times TREE`."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from hipify.project.plan import make_plan
from hipify.project.results import results
from hipify.registry import rules, surveyors
from hipify.settings import Settings


def timed(run: Callable[[Any], Any], spent: Counter[str]) -> Callable[[Any], Any]:
    name = f"{run.__module__.removeprefix('hipify.rules.')}.{run.__name__}"

    def measured(argument: Any) -> Any:
        start = time.process_time_ns()
        result = list(run(argument) or ())
        spent[name] += time.process_time_ns() - start
        return result

    measured.__module__ = run.__module__
    return measured


@click.command(help=__doc__)
@click.argument("tree", type=click.Path(exists=True, path_type=Path))
def main(tree: Path) -> None:
    spent: Counter[str] = Counter()
    rules(False)[:] = [rule._replace(run=timed(rule.run, spent)) for rule in rules(False)]
    surveyors()[:] = [surveyor._replace(run=timed(surveyor.run, spent)) for surveyor in surveyors()]
    start = time.process_time_ns()
    files = sum(1 for _ in results(make_plan(tree, Settings())))
    total = time.process_time_ns() - start
    spent["(outside the rules)"] = total - spent.total()
    for name, nanoseconds in spent.most_common():
        click.echo(f"{nanoseconds / 1e6:7.0f} ms  {name}")
    click.echo(f"{total / 1e6:7.0f} ms  for {files} files")


if __name__ == "__main__":
    main()
