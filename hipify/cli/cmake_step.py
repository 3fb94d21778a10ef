"""The private command that the CMake package runs, when configuring and again when building."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import Any

import click

from hipify.cli.options import SettingsFor, jobs_option, report_options, settings_options
from hipify.cli.running import Request, conclude
from hipify.output import build_facts
from hipify.output.files import write_file
from hipify.output.mirror import mirror
from hipify.project.plan import Plan
from hipify.project.workers import Workers


@click.command("_cmake-step", hidden=True)
@click.argument("source")
@click.argument("work")
@click.argument("build")
@settings_options
@jobs_option
@report_options
def command(source: str, work: str, build: str, settings_for: SettingsFor, **options: Any) -> None:
    """Mirror SOURCE into WORK/tree, leaving out BUILD, and describe the result to CMake."""
    request = Request(source, f"{work}/tree", settings_for(source), **options)
    settings_files = settings_for.files(source)

    def describe(plan: Plan, outputs: Collection[str]) -> None:
        script = build_facts.cmake_script(plan, source, outputs, settings_files)
        write_file(f"{work}/facts.cmake", os.fsencode(script))
        write_file(f"{work}/inputs.d", os.fsencode(build_facts.depfile(plan, source, f"{work}/stamp")))

    with Workers(request.jobs) as workers:
        done = mirror(
            source,
            f"{work}/tree",
            request.settings,
            force=True,
            leave_out=[build],
            workers=workers,
            then=describe,
        )
    conclude(request, done, summarize=False, wrote=True)
