"""Any host compiler took Thrust and CUB, but rocThrust and hipCUB compile only as HIP.

Before (a.cpp): #include <thrust/sort.h>
Before:
    project(p CXX CUDA)
    add_library(a a.cpp)
After: set_source_files_properties(a.cpp PROPERTIES LANGUAGE HIP)
"""

from collections.abc import Iterator

from hipify.cmake import Command, Line, Phase, Project, Script, forward, reverse, sources


def _marks(script: Script, project: Project) -> Iterator[tuple[Command, list[Line]]]:
    candidates = sorted(project.facts.hosts.thrust)
    if not candidates or not script.is_directory_file:
        return
    listing = sources.Listing(script)
    for command in script.named(*sources.NATIVE_TARGETS):
        if files := listing.among(candidates, sources.source_arguments(command)):
            lines: list[Line] = [(sources.SET, *files, *sources.AS_HIP)]
            if not project.facts.always_on:
                lines = [("if", "CMAKE_HIP_COMPILER_LOADED"), *lines, ("endif",)]
            yield command, lines


@forward(Phase.ADD)
def mark(script: Script, project: Project) -> None:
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


@reverse(Phase.UNDO)
def unmark(script: Script, project: Project) -> None:
    for command, lines in _marks(script, project):
        script.remove(*script.following(command, lines))
