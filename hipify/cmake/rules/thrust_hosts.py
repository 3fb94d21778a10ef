"""Any host compiler took Thrust and CUB, but rocThrust and hipCUB compile only as HIP."""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cmake import sources
from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Command, Line


def _marks(script: Script, project: Project) -> Iterator[tuple[Command, list[Line]]]:
    candidates = sorted(project.facts.all("host-thrust"))
    if not candidates or not script.is_directory_file:
        return
    listing = sources.Listing(script)
    for command in script.named(*sources.NATIVE_TARGETS):
        if files := listing.among(candidates, sources.source_arguments(command)):
            lines: list[Line] = [("set_source_files_properties", *files, "PROPERTIES", "LANGUAGE", "HIP")]
            if not project.facts.always_on:
                lines = [("if", "CMAKE_HIP_COMPILER_LOADED"), *lines, ("endif",)]
            yield command, lines


def forward(script: Script, project: Project) -> None:
    if not project.facts.uses_gpu:
        return
    languages = sources.source_settings(script, "LANGUAGE")
    marked = {arg.text for _, files, _ in languages for arg in files}
    for command, lines in _marks(script, project):
        if marked.issuperset(lines[len(lines) // 2][1:-3]):
            continue
        if project.facts.enabling_files:
            script.insert_after(command, lines)
            script.report(
                command, "cmake-compiled-as-hip", "host files that use Thrust or CUB are compiled as HIP"
            )
        else:
            remedy = "enable the CUDA language in the project, so that they can be compiled as HIP"
            script.report(command, "cmake-unsupported", f"host files use Thrust or CUB: {remedy}")


def reverse(script: Script, project: Project) -> None:
    for command, lines in _marks(script, project):
        script.remove(*script.following(command, lines))
