"""Tests of CUDA's version must not read ROCm's, so those variables keep their names and get stated values."""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cmake import sites, tables
from hipify.cmake.project import Project
from hipify.cmake.rules import architectures
from hipify.cmake.script import Script
from hipify.cmake.syntax import Command, Line


def _places(script: Script) -> Iterator[tuple[Command, dict[str, str]]]:
    for command in sites.enablings(script):
        yield command, tables.names_of_kind("compiler-value")
    for command in sites.toolkit_finds(script):
        yield command, tables.names_of_kind("toolkit-value")


def _is_wanted(name: str, project: Project) -> bool:
    facts = project.facts
    if name == architectures.CUDA:
        return facts.has("computes-architectures") and not facts.has("assigns", name)
    return facts.has("reads", name)


def forward(script: Script, project: Project) -> None:
    for command, values in _places(script):
        lines: list[Line] = [
            ("set", name, project.stated(value))
            for name, value in values.items()
            if _is_wanted(name, project)
        ]
        script.insert_after(command, lines)
        for _, name, value in lines:
            script.report(command, "cmake-stated-value", f"{name} reads {value}")


def reverse(script: Script, project: Project) -> None:
    for command, values in _places(script):
        following = script.neighbour(command, 1)
        while following and following.name == "set" and following.first in values:
            if following.line != ("set", following.first, project.stated(values[following.first])):
                break
            script.remove(following)
            following = script.neighbour(following, 1)
