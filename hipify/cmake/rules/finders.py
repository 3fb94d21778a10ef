"""A project's own searches look for ROCm's libraries and headers. Its variables keep their names."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.cmake import contexts, tables
from hipify.cmake.project import SEARCH, Project
from hipify.cmake.rules.host_runtime import PLATFORM
from hipify.cmake.script import Script
from hipify.cmake.syntax import Argument, Command, Line
from hipify.cmake.variables import assignment
from hipify.flags import cuda_library, hip_library

_SEARCHES = ("find_library", "find_path", "find_file")


def forward(script: Script, project: Project) -> None:
    changed = _rename(script, project)
    for command in script.named("find_path"):
        has_runtime = project.facts.uses_gpu and "hip/" not in " ".join(command.values)
        if command in changed and not has_runtime:
            script.insert_after(command, _platform_lines(command))
    _unlink_missing(script, project)


def missing_libraries(script: Script) -> Iterator[str]:
    """The variables of the searches that cannot succeed with ROCm."""
    for command in script.named("find_library"):
        rows = [
            hip_library(arg.value.removeprefix("lib").split(".")[0])
            for arg in contexts.searched_names(command)
        ]
        if rows and all(row and not row.hip and not row.unneeded for row in rows):
            yield command.first


def _unlink_missing(script: Script, project: Project) -> None:
    """A library that was not found would stop CMake from generating any target."""
    missing = {f"${{{variable}}}" for variable in project.facts.all("missing-library")}
    for command in script.named("target_link_libraries"):
        unwanted = [arg for arg in command.args[1:] if arg.value in missing]
        for arg in unwanted:
            script.report(arg, "cmake-package-unsupported", f"ROCm has no `{arg.value}`, so it is not linked")
        command.drop(unwanted)


def reverse(script: Script, project: Project) -> None:
    for command in script.named("find_path"):
        script.remove(*script.following(command, _platform_lines(command)))
    _rename(script, project)


def _platform_lines(command: Command) -> list[Line]:
    """With no package there is no hip::host to define the macro that HIP's headers need."""
    if not any(arg.value in tables.headers(True) for arg in contexts.searched_names(command)):
        return []
    return [("if", command.first), ("add_compile_definitions", PLATFORM), ("endif",)]


def _searched(script: Script, project: Project) -> Iterator[tuple[Command, list[Argument]]]:
    for command in script.named(*_SEARCHES):
        if command.first != "ROCTX64_LIBRARY":
            yield command, contexts.searched_names(command)
    for command in script.named("set", "list"):
        found = assignment(command)
        if found and project.facts.reaches(found.variable, SEARCH):
            yield command, found.values


def _rename(script: Script, project: Project) -> set[Command]:
    changed = set()
    for command, args in _searched(script, project):
        seen, repeats = set(), []
        for arg in args:
            new = None if command.name == "find_library" else _header(script, arg.value, project)
            if new is None and command.name != "find_path":
                new = _library(script, arg)
            if new is not None:
                arg.value = new
                changed.add(command)
                repeats += [arg] * (new in seen)
            seen.add(arg.value)
        command.drop(repeats)
    for command in script:
        if any(".h" in arg.text for arg in command.args):
            in_folder = r"(?i)(\$\{\w*INC\w*\}/|\}/include/)((?:\w+/)?\w+\.h)\b"
            command.substitute(in_folder, lambda m: m[1] + (_header(script, m[2], project) or m[2]))
    return changed


def _header(script: Script, name: str, project: Project) -> str | None:
    new = tables.headers(script.reverse).get(name)
    is_own = new is not None and any(f"/{path}".endswith(f"/{name}") for path in project.context.roles)
    return None if is_own else new


def _library(script: Script, arg: Argument) -> str | None:
    parts = re.fullmatch(r"(?:lib)?([\w-]+)(\.a|\.so[\d.]*|\.lib)?", arg.value)
    if not parts:
        return None
    name = parts[1]
    if script.reverse:
        new = cuda_library(name)
    elif library := hip_library(name):
        new = library.hip or ("amdhip64" if library.unneeded else None)
        if new is None:
            message = f"the search for `{name}` finds nothing in ROCm: {library.note}"
            script.report(arg, "cmake-package-unsupported", message)
    else:
        return None
    return f"lib{new}.so" if new and parts[2] in (".a", ".so") else new
