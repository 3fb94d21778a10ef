"""Any host compiler took Thrust and CUB, but rocThrust and hipCUB compile only as HIP.

Before (a.cpp): #include <thrust/sort.h>
Before:
    project(p CXX CUDA)
    add_library(a a.cpp)
After: set_source_files_properties(a.cpp PROPERTIES LANGUAGE HIP HIPIFY_HOST_FILE ON)
"""

import posixpath
from collections.abc import Iterator

from hipify.cmake import Command, Line, Phase, Project, Script, forward, reverse, sources
from hipify.cmake.syntax import quote

# hip_flags.cmake gives these files the flags of C++ files.
_AS_HOST_FILE = (*sources.AS_HIP, "HIPIFY_HOST_FILE", "ON")
_NO_TARGETS = ("add_subdirectory", "add_test", "add_dependencies", "add_custom_target", "add_custom_command")


def _marks(script: Script, project: Project, ending: Line) -> Iterator[tuple[Command, list[Line]]]:
    candidates = sorted(project.facts.hosts.thrust)
    if not candidates or not script.is_directory_file:
        return
    listing = sources.Listing(script)
    listed = {
        command: listing.among(candidates, sources.source_arguments(command))
        for command in script.named(*sources.NATIVE_TARGETS)
    }
    known = {file for files in listed.values() for file in files}
    for command in script:
        files = listed[command] if command in listed else _handed_on(script, command, candidates, known)
        if files:
            lines: list[Line] = [(sources.SET, *files, *ending)]
            if not project.facts.always_on:
                lines = [("if", "CMAKE_HIP_COMPILER_LOADED"), *lines, ("endif",)]
            yield command, lines


def _handed_on(script: Script, command: Command, candidates: list[str], known: set[str]) -> list[str]:
    """The files that a loop or one of the project's own commands may make targets of, by name or stem."""
    if command.name != "foreach" and not _makes_targets(command.name):
        return []
    named = {sources.resolve(script, value) for value in command.values}
    paths = (path for path in candidates if not named.isdisjoint((path, posixpath.splitext(path)[0])))
    files = (quote(posixpath.relpath(f"/{path}", f"/{script.folder}")) for path in paths)
    return [file for file in files if file not in known]


def _makes_targets(name: str) -> bool:
    return not {"add", "build", "make", "create"}.isdisjoint(name.split("_")) and name not in (
        *_NO_TARGETS,
        *sources.FINDHIP_TARGETS,
    )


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
