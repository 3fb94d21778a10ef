"""The commands that set, read and show the lists of GPU architectures."""

import re
from collections.abc import Iterator

from hipify.cmake import support_paths
from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Command, quote
from hipify.cmake.tokens import identifiers
from hipify.cmake.variables import assignment, properties
from hipify.facts import BuildsFor
from hipify.settings import DEFAULT_ARCH

CUDA, HIP = "CMAKE_CUDA_ARCHITECTURES", "CMAKE_HIP_ARCHITECTURES"
# These only show the list or hand it on, so they can have HIP's.
PASSIVE = ("message", "externalproject_add", "mark_as_advanced")
RECORD = "# The translated sources read this compute capability: "
_LISTS = (CUDA, "CUDA_ARCHITECTURES", "CUDA_ARCH_BIN", "TORCH_CUDA_ARCH_LIST")


def named_in(script: Script) -> Iterator[BuildsFor]:
    """A list that the text does not settle, such as `native`, may well hold the default."""
    for major, minor in re.findall(rf"(?m)^{RECORD}(\d\d?)\.(\d)\b", bytes(script).decode(errors="replace")):
        yield BuildsFor(int(major + minor) * 10, is_recorded=True)
    assigned = [found for command in script if (found := assignment(command))]
    values = [arg.value for found in assigned if found.variable in _LISTS for arg in found.values]
    values += [arg.value for c in script for p in properties(c) if p.name.value in _LISTS for arg in p.values]
    for command in script:
        if command.name not in (*PASSIVE, "if", "elseif"):
            values += re.findall(r"(?:\b|-arch=?)(?:sm|compute)_(\d+|\$\{\w+\})", command.text)
    seen, folder = set(_LISTS), script.folder if script.is_directory_file else ""
    for value in values:
        variable = re.fullmatch(r"\$\{(\w+)\}", value)
        if variable and variable[1] in seen:
            continue
        given = [a.value for f in assigned if variable and f.variable == variable[1] for a in f.values]
        seen.update(variable.groups() if variable else ())
        values += given
        for word in value.replace(";", " ").split() if not given else ():
            number = re.fullmatch(r"(?:sm_|compute_)?(\d\d?)\.?(\d)[af]?(?:-real|-virtual|\+PTX)?", word)
            yield BuildsFor(int(number[1] + number[2]) * 10 if number else DEFAULT_ARCH, folder)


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
