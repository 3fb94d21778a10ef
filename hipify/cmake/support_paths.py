"""How a CMake file names the support files that it runs."""

import posixpath

from hipify.cmake import sites
from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Command, Line, quote
from hipify.facts import SUPPORT_FOLDER

LANGUAGE, PREPARE = "hip_language.cmake", "hipify_prepare_hip"
_FOR_TARGETS = (
    *("hip_targets.cmake", "hip_headers.cmake", "hip_linking.cmake"),
    *("hip_flags.cmake", "nvcc_dialect.txt", "host_flags.txt"),
)
NEEDS = {
    LANGUAGE: (LANGUAGE, *_FOR_TARGETS),
    "hip_targets.cmake": _FOR_TARGETS,
    **{name: (name,) for name in ("hip_install.cmake", "hip_headers.cmake", "hip_probes.cmake")},
}


def include(script: Script, project: Project, name: str) -> Line:
    return ("include", path_of(script, project, name))


def are_usable(script: Script, project: Project) -> bool:
    """A file on its own has no support folder, and an installed one is far from it."""
    return project.context.support_dir is not None and not script.is_installed


def insert_with_include(
    script: Script, project: Project, anchor: Command, name: str, lines: list[Line]
) -> None:
    """Put lines that use a support file before `anchor`."""
    # In a macro, CMAKE_CURRENT_LIST_DIR is the caller's folder.
    if definition := sites.definition_around(anchor):
        script.insert_before(definition, [include(script, project, name)])
    script.insert_before(anchor, lines if definition else [include(script, project, name), *lines])


def path_of(script: Script, project: Project, name: str) -> str:
    script.support.update(NEEDS[name])
    path = quote(posixpath.join(project.context.support_dir or "", name)).strip('"')
    return f'"${{CMAKE_CURRENT_LIST_DIR}}/{path}"'


def runs(command: Command, name: str) -> bool:
    return any(value.endswith(f"{SUPPORT_FOLDER}/{name}") for value in command.values[:2])
