"""Where compiler flags stand in a command, and how each place splits them."""

from collections.abc import Iterator
from typing import NamedTuple

from hipify.cmake import contexts, sources
from hipify.cmake.facts import FLAG_LIST, FLAG_STRING, OPTIONS
from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Argument, Command
from hipify.cmake.variables import assignment, properties, property_owners
from hipify.cmake.words import EMPTY

# Stands in for flags that all went, where a function may count on an argument.
HARMLESS = "-Qunused-arguments"


class Place(NamedTuple):
    """Arguments that hold flags. Unless they are `certain` to be for the GPU, only nvcc's own are changed."""

    args: list[Argument]
    certain: bool = False
    as_string: bool = False
    is_options: bool = False
    is_call: bool = False
    is_single: bool = False
    """It has to stay one argument."""
    filler: str = ""
    """What is written if no argument is left."""


def kind_of_variable(name: str, language: str) -> str:
    """FLAG_STRING or FLAG_LIST for the variables that CMake itself gives to the GPU compiler."""
    if name.startswith(f"CMAKE_{language}_FLAGS"):
        return FLAG_STRING
    lists = ("CUDA_NVCC_FLAGS",) if language == "CUDA" else ("HIP_CLANG_FLAGS", "CUDA_NVCC_FLAGS")
    return FLAG_LIST if name.startswith((*lists, "_gpu_flags")) else ""


def places(script: Script, command: Command, project: Project) -> Iterator[Place]:
    facts = project.facts
    if found := assignment(command):
        name = found.variable
        kind = kind_of_variable(name, script.language)
        in_list = kind == FLAG_LIST or (not kind and facts.reaches(name, FLAG_LIST))
        in_string = kind == FLAG_STRING or facts.reaches(name, FLAG_STRING)
        by_name = any(gpu in name.lower() for gpu in ("cuda", "nvcc")) and any(
            part in name.lower() for part in ("flags", "_opt")
        )
        as_string = found.as_string or (in_string and not in_list)
        is_options = facts.reaches(name, OPTIONS) and not in_string and not facts.with_legacy_targets
        certain = in_list or in_string or by_name
        yield Place(found.values, certain, as_string, is_options, filler=EMPTY * (command.name == "set"))
    elif command.name in (*contexts.OPTION_COMMANDS, "add_definitions"):
        yield Place(command.args, is_options=command.name != "add_definitions")
    elif command.name in ("check_compiler_flag", "check_linker_flag"):
        yield Place(command.args[1:2], command.first == script.language, True, filler=HARMLESS)
    elif command.line[:2] == ("string", "REPLACE"):
        yield from (Place([arg], as_string=True, filler=HARMLESS) for arg in command.args[1:3])
    elif command.line[:2] == ("list", "REMOVE_ITEM"):
        yield Place(command.args[2:], filler=HARMLESS)
    elif contexts.is_function_call(command):
        if not command.name.startswith(("hip_", "externalproject_")):
            yield Place(command.args, filler=HARMLESS)
    else:
        for call in contexts.compiler_calls(command, script.reverse, facts.compilers):
            yield Place(call[1:], certain=True, is_call=True)
        yield from _property_places(command)


def _property_places(command: Command) -> Iterator[Place]:
    owners = property_owners(command)
    certain = bool(owners) and all(sources.is_gpu_file(arg.value) for arg in owners)
    for found in properties(command):
        name = found.name.value
        if name.endswith(("COMPILE_OPTIONS", "COMPILE_FLAGS", "LINK_OPTIONS", "LINK_FLAGS")):
            single = command.name != "set_property"
            yield Place(found.values, certain, name.endswith("FLAGS"), is_single=single, filler=EMPTY)
