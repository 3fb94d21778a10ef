"""Say which listed files are HIP and which are headers. CMake skips an unmarked `.cu` file in silence.

Before:
    project(p CXX CUDA)
    add_library(a a.cu b.cpp)
After: set_source_files_properties(a.cu PROPERTIES LANGUAGE HIP)
"""

from collections.abc import Iterator

from hipify.cmake import Command, Line, Phase, Project, Script, forward, reverse, sources
from hipify.cmake.sources import AS_HEADER, AS_HIP, SET, is_header


def _marks(script: Script, project: Project, ours: set[Command]) -> Iterator[tuple[Command, list[Line]]]:
    settled = {
        arg.value
        for name in ("LANGUAGE", "HEADER_FILE_ONLY")
        for command, files, _ in sources.source_settings(script, name)
        if command not in ours
        for arg in files
    }
    lists = {command: sources.source_arguments(command) for command in script.named(*sources.NATIVE_TARGETS)}
    gpu_targets = {c.first for c, args in lists.items() if any(sources.is_gpu_file(a.value) for a in args)}
    for command, args in lists.items():
        files = [arg for arg in args if sources.is_one_file(arg) and arg.value not in settled]
        as_hip = [arg.text for arg in files if sources.is_cuda_file(arg.value)]
        headers = [
            a.text for a in files if command.first in gpu_targets and is_header(script, project, a.value)
        ]
        lines = [(SET, *as_hip, *AS_HIP)] * bool(as_hip) + [(SET, *headers, *AS_HEADER)] * bool(headers)
        yield command, lines


@forward(Phase.COMPLETE)
def mark(script: Script, project: Project) -> None:
    if project.facts.enabling_files and not project.is_settled_later:
        for command, lines in _marks(script, project, set()):
            script.insert_after(command, lines)


@reverse(Phase.UNDO)
def unmark(script: Script, project: Project) -> None:
    if not project.facts.enabling_files or project.is_settled_later:
        return
    ours = set()
    for command in script.named(*sources.NATIVE_TARGETS):
        following = script.neighbour(command, 1)
        for ending in (AS_HIP, AS_HEADER):
            if not following or following.name != SET or following.line[-3:] != ending:
                continue
            if all(_could_be_ours(script, project, name, ending) for name in following.values[:-3]):
                ours.add(following)
                following = script.neighbour(following, 1)
    for command, lines in _marks(script, project, ours):
        script.remove(*script.following(command, lines))


def _could_be_ours(script: Script, project: Project, name: str, ending: Line) -> bool:
    if ending == AS_HEADER:
        return is_header(script, project, name)
    return sources.is_cuda_file(name)
