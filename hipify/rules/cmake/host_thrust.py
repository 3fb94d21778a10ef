"""Any host compiler took Thrust and CUB, but rocThrust and hipCUB compile only as HIP.

Before (a.cpp): #include <thrust/sort.h>
Before:
    project(p CXX CUDA)
    add_library(a a.cpp)
After: set_source_files_properties(a.cpp PROPERTIES LANGUAGE HIP HIPIFY_HOST_FILE ON)
"""

from collections.abc import Iterator

from hipify.cmake import Command, Line, Phase, Project, Script, forward, reverse, sources

# hip_flags.cmake gives these files the flags of C++ files.
_AS_HOST_FILE = (*sources.AS_HIP, "HIPIFY_HOST_FILE", "ON")


def _marks(script: Script, project: Project, ending: Line) -> Iterator[tuple[Command, list[Line]]]:
    candidates = sorted(project.facts.hosts.thrust)
    if not candidates or not script.is_directory_file:
        return
    listing = sources.Listing(script)
    for command in script.named(*sources.NATIVE_TARGETS):
        if files := listing.among(candidates, sources.source_arguments(command)):
            lines: list[Line] = [(sources.SET, *files, *ending)]
            if not project.facts.always_on:
                lines = [("if", "CMAKE_HIP_COMPILER_LOADED"), *lines, ("endif",)]
            yield command, lines


@forward(Phase.ADD)
def mark(script: Script, project: Project) -> None:
    if not project.facts.uses_gpu:
        return
    languages = sources.source_settings(script, "LANGUAGE")
    marked = {arg.text for _, files, _ in languages for arg in files}
    for command, lines in _marks(script, project, _AS_HOST_FILE):
        if marked.issuperset(lines[len(lines) // 2][1 : -len(_AS_HOST_FILE)]):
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
    for ending in (_AS_HOST_FILE, sources.AS_HIP):  # Release 0.1.0 wrote the latter.
        for command, lines in _marks(script, project, ending):
            script.remove(*script.following(command, lines))
