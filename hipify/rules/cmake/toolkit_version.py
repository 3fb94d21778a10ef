"""Tests of CUDA's version must not read ROCm's, so those variables keep their names and get stated values.

Before:
    find_package(CUDAToolkit)
    message(${CUDAToolkit_VERSION_MAJOR})
After: set(CUDAToolkit_VERSION_MAJOR 12)
"""

from collections.abc import Iterator

from hipify.cmake import Command, Line, Phase, Project, Script, architectures, forward, reverse, sites, tables


def _places(script: Script) -> Iterator[tuple[Command, dict[str, str]]]:
    for command in sites.enablings(script):
        yield command, tables.names_of_kind("compiler-value")
    for command in sites.toolkit_finds(script):
        yield command, tables.names_of_kind("toolkit-value")


def _is_wanted(name: str, project: Project) -> bool:
    facts = project.facts
    if name == architectures.CUDA:
        return facts.computes_architectures and name not in facts.assigned
    return name in facts.read


@forward(Phase.ADD)
def state(script: Script, project: Project) -> None:
    for command, values in _places(script):
        lines: list[Line] = [
            ("set", name, project.stated(value))
            for name, value in values.items()
            if _is_wanted(name, project)
        ]
        script.insert_after(command, lines)
        for _, name, value in lines:
            script.report(command, "cmake-stated-value", f"{name} reads {value}")


@reverse(Phase.UNDO)
def remove_stated(script: Script, project: Project) -> None:
    for command, values in _places(script):
        following = script.neighbour(command, 1)
        while following and following.name == "set" and following.first in values:
            if following.line != ("set", following.first, project.stated(values[following.first])):
                break
            script.remove(following)
            following = script.neighbour(following, 1)
