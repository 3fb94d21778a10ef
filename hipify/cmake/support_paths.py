"""How a CMake file names the support files that it runs."""

import posixpath

from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Command, Line, quote
from hipify.facts import SUPPORT_FOLDER

NEEDS = {
    "hip_targets.cmake": ("hip_targets.cmake", "hip_headers.cmake", "hip_linking.cmake"),
    "hip_install.cmake": ("hip_install.cmake",),
    "hip_headers.cmake": ("hip_headers.cmake",),
}


def include(script: Script, project: Project, name: str) -> Line:
    return ("include", path_of(script, project, name))


def path_of(script: Script, project: Project, name: str) -> str:
    script.support.update(NEEDS[name])
    path = quote(posixpath.join(project.context.support_dir or "", name)).strip('"')
    return f'"${{CMAKE_CURRENT_LIST_DIR}}/{path}"'


def runs(command: Command, name: str) -> bool:
    return any(value.endswith(f"{SUPPORT_FOLDER}/{name}") for value in command.values[:2])
