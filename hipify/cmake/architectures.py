"""The commands that set, read and show the lists of GPU architectures."""

from hipify.cmake.script import Script
from hipify.cmake.syntax import Command, Line, quote
from hipify.cmake.tokens import identifiers
from hipify.cmake.variables import assignment
from hipify.settings import Settings

CUDA, HIP = "CMAKE_CUDA_ARCHITECTURES", "CMAKE_HIP_ARCHITECTURES"
# These only show the list or hand it on, so they can have HIP's.
PASSIVE = ("message", "externalproject_add", "mark_as_advanced")


def default_lines(settings: Settings) -> list[Line]:
    """Without them, CMake builds for gfx906 in silence where it finds no GPU."""
    default = quote(";".join(settings.gpu_architectures)).replace("\\;", ";")
    cached = ("set", HIP, default, "CACHE", "STRING", '"AMD GPUs to build for"')
    return [("if", "NOT", "DEFINED", HIP), cached, ("endif",)]


def setters(script: Script, variable: str) -> list[Command]:
    commands = script.named("set", "unset", "list")
    return [command for command in commands if (found := assignment(command)) and found.variable == variable]


def readers(script: Script) -> list[Command]:
    setting = setters(script, CUDA)
    return [c for c in script if CUDA in identifiers(c) and c.name not in PASSIVE and c not in setting]
