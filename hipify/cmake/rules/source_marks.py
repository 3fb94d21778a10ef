"""Say which listed files are HIP and which are headers. CMake skips an unmarked `.cu` file in silence."""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cmake import sources
from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Command, Line

_AS_HIP = ("PROPERTIES", "LANGUAGE", "HIP")
AS_HEADER = ("PROPERTIES", "HEADER_FILE_ONLY", "ON")
SET = "set_source_files_properties"


def is_header(script: Script, project: Project, name: str) -> bool:
    """A listed file with a source's extension was compiled by the CUDA build, even if it is included too."""
    role = project.context.roles.get(sources.resolve(script, name) or "")
    return not sources.has_source_extension(name) and (role == "header" or sources.has_header_extension(name))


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
        lines = [(SET, *as_hip, *_AS_HIP)] * bool(as_hip) + [(SET, *headers, *AS_HEADER)] * bool(headers)
        yield command, lines


def forward(script: Script, project: Project) -> None:
    if project.facts.enabling_files and not project.is_settled_later:
        for command, lines in _marks(script, project, set()):
            script.insert_after(command, lines)


def reverse(script: Script, project: Project) -> None:
    if not project.facts.enabling_files or project.is_settled_later:
        return
    ours = set()
    for command in script.named(*sources.NATIVE_TARGETS):
        following = script.neighbour(command, 1)
        for ending in (_AS_HIP, AS_HEADER):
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
