"""The commands that set, read and show the lists of GPU architectures."""

from hipify.cmake import support_paths
from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Command, quote
from hipify.cmake.tokens import identifiers
from hipify.cmake.variables import assignment

CUDA, HIP = "CMAKE_CUDA_ARCHITECTURES", "CMAKE_HIP_ARCHITECTURES"
# These only show the list or hand it on, so they can have HIP's.
PASSIVE = ("message", "externalproject_add", "mark_as_advanced")


def choose_before(script: Script, project: Project, command: Command) -> None:
    """Left alone, CMake builds for gfx906 in silence where it finds no GPU."""
    gpus = project.settings.gpu_architectures
    if support_paths.are_usable(script, project):
        standard = ("STANDARD", project.needed_standard) * (project.needed_standard != "11")
        call = (
            support_paths.PREPARE,
            *map(quote, gpus),
            *standard,
            *["NVTX"] * ("nvtx" in project.facts.used_libraries),
        )
        support_paths.insert_with_include(script, project, command, support_paths.LANGUAGE, [call])
    else:
        cached = (
            "set",
            HIP,
            quote(";".join(gpus)).replace("\\;", ";"),
            "CACHE",
            "STRING",
            '"AMD GPUs to build for"',
        )
        script.insert_before(command, [("if", "NOT", "DEFINED", HIP), cached, ("endif",)])


def setters(script: Script, variable: str) -> list[Command]:
    commands = script.named("set", "unset", "list")
    return [command for command in commands if (found := assignment(command)) and found.variable == variable]


def readers(script: Script) -> list[Command]:
    setting = setters(script, CUDA)
    return [c for c in script if CUDA in identifiers(c) and c.name not in PASSIVE and c not in setting]
