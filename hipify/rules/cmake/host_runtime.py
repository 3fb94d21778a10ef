"""A host file that includes HIP's headers needs their folder and the platform macro, as hip::host gives.

Before:
    find_package(CUDAToolkit REQUIRED)
    include_directories(${CUDAToolkit_INCLUDE_DIRS})
After: add_compile_definitions(__HIP_PLATFORM_AMD__)
"""

from collections.abc import Iterator

from hipify.cmake import Command, Line, Phase, Project, Script, contexts, forward, reverse, sources
from hipify.cmake.syntax import SCOPES

_RUNTIME = ("CUDA::cudart", "CUDA::cudart_static", "CUDA::cuda_driver", "cudart", "-lcudart")


@forward(Phase.COMPLETE)
def link(script: Script, project: Project) -> None:
    """Link the runtime where the CUDA build found its headers without being told."""
    facts = project.facts
    if project.is_settled_later or not facts.always_on:
        return
    linking = script.named("target_link_libraries", "set_property")
    done = {c.values[c.name == "set_property"] for c in linking if any(v in _RUNTIME for v in c.values[1:])}
    for command in script.named(*sources.NATIVE_TARGETS):
        paths = (sources.resolve(script, arg.value) for arg in sources.source_arguments(command))
        if command.first in done or facts.hosts.runtime.isdisjoint(paths):
            continue
        done.add(command.first)
        target = command.args[0].text
        line: Line = ("target_link_libraries", target, "PRIVATE", "CUDA::cudart")
        if facts.has_plain_link or facts.exports:
            # The property suits both signatures, and stays out of the exported target.
            line = ("set_property", "TARGET", target, "APPEND", "PROPERTY", "LINK_LIBRARIES", "CUDA::cudart")
        script.insert_after(command, [line])
        script.needs_toolkit.append(command)


def _definitions(script: Script) -> Iterator[tuple[Command, list[Line]]]:
    for command in script.named(*contexts.INCLUDE_COMMANDS):
        scope = ""
        scopes = []
        for arg in command.args:
            scope = arg.text if arg.text in SCOPES else scope
            if contexts.is_toolkit_include(arg.text) and scope not in scopes:
                scopes.append(scope)
        if scopes and command.name == "include_directories":
            yield command, [("add_compile_definitions", contexts.PLATFORM)]
        elif scopes:
            texts = (text for scope in scopes for text in (scope or "PRIVATE", contexts.PLATFORM))
            yield command, [("target_compile_definitions", command.args[0].text, *texts)]


@forward(Phase.ADD)
def define_platform(script: Script, project: Project) -> None:
    if not project.is_settled_later and (project.facts.uses_gpu or script.needs_toolkit):
        for command, lines in _definitions(script):
            if not any("hip_" in arg.text or "HIP_" in arg.text for arg in command.args):
                script.insert_after(command, lines)


@reverse(Phase.UNDO)
def remove_platform(script: Script, project: Project) -> None:
    for command, lines in _definitions(script):
        script.remove(*script.following(command, lines))
