"""CUDA's architecture numbers mean nothing to HIP, whose architectures are the user's to set."""

from __future__ import annotations

from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Command, Line, identifiers, quote
from hipify.cmake.variables import assignment, properties, without_properties

CUDA, HIP = "CMAKE_CUDA_ARCHITECTURES", "CMAKE_HIP_ARCHITECTURES"
_HELP = '"AMD GPUs to build for"'
# These only show the list or hand it on, so they can have HIP's.
_PASSIVE = ("message", "externalproject_add", "mark_as_advanced")


def default_lines(project: Project) -> list[Line]:
    """Without them, CMake builds for gfx906 in silence where it finds no GPU."""
    default = quote(";".join(project.settings.gpu_architectures)).replace("\\;", ";")
    return [("if", "NOT", "DEFINED", HIP), ("set", HIP, default, "CACHE", "STRING", _HELP), ("endif",)]


def is_passive(command: Command) -> bool:
    return command.name in _PASSIVE


def forward(script: Script, project: Project) -> None:
    if project.facts.has("computes-architectures"):
        reader = next(iter(readers(script)), None)
        if reader:
            message = f"{CUDA} is read here, but no longer chooses the GPUs: {HIP} does"
            script.report(reader, "cmake-architectures-read", message)
        return
    for command in _remove_settings(script, CUDA):
        default = ";".join(project.settings.gpu_architectures)
        script.report(
            command, "cmake-architectures", f"set {HIP} to choose the GPUs; the default is {default}"
        )
    for command in script.named(*_PASSIVE):
        command.substitute(rf"{CUDA}\b", HIP)


def readers(script: Script) -> list[Command]:
    return [
        command
        for command in script
        if CUDA in identifiers(command) and not is_passive(command) and not _sets(command, CUDA)
    ]


def _sets(command: Command, variable: str) -> bool:
    found = assignment(command)
    return bool(found and found.variable == variable)


def _remove_settings(script: Script, variable: str) -> list[Command]:
    settings = [command for command in script.named("set", "unset", "list") if _sets(command, variable)]
    script.remove(*settings)
    return settings


def reverse(script: Script, project: Project) -> None:
    _remove_settings(script, HIP)
    for command in script.named("set_target_properties", "set_property"):
        unwanted = [found for found in properties(command) if found.name.value == "HIP_ARCHITECTURES"]
        if unwanted and not without_properties(command, unwanted):
            script.remove(command)
    for command in script.named(*_PASSIVE):
        command.substitute(rf"{HIP}\b", CUDA)
