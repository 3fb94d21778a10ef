"""Include the file that settles, when the project is configured, what its text does not tell."""

from __future__ import annotations

import posixpath

from hipify.cmake import sites
from hipify.cmake.project import ROOT, Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Command, Line, quote
from hipify.facts import SUPPORT_FOLDER

_NEEDS = {
    "hip_targets.cmake": ("hip_targets.cmake", "hip_headers.cmake", "hip_linking.cmake"),
    "hip_install.cmake": ("hip_install.cmake",),
    "hip_headers.cmake": ("hip_headers.cmake",),
}


def include(script: Script, project: Project, name: str) -> Line:
    return ("include", path_of(script, project, name))


def path_of(script: Script, project: Project, name: str) -> str:
    script.support.update(_NEEDS[name])
    path = quote(posixpath.join(project.context.support_dir or "", name)).strip('"')
    return f'"${{CMAKE_CURRENT_LIST_DIR}}/{path}"'


def runs(command: Command, name: str) -> bool:
    return any(value.endswith(f"{SUPPORT_FOLDER}/{name}") for value in command.values[:2])


def forward(script: Script, project: Project) -> None:
    # A file that was translated before still needs what it includes.
    for name, needs in _NEEDS.items():
        if any(runs(command, name) for command in script.named("include", "install")):
            script.support.update(needs)
    if script.is_installed or not project.facts.needs_support:
        return
    places = sites.enablings(script)
    is_finder = posixpath.basename(script.path).lower().startswith("find")
    if (
        not places
        and not is_finder
        and not (project.facts.always_on and ROOT in project.facts.enabling_files)
    ):
        places = sites.toolkit_finds(script)
    if places and project.context.support_dir is None:
        message = "sources or flags are computed, which needs hip_targets.cmake: translate the folder with -o"
        script.report(places[0], "cmake-support-missing", message)
        return
    # In a macro, CMAKE_CURRENT_LIST_DIR is the caller's folder.
    for place in dict.fromkeys(sites.definition_around(command) or command for command in places):
        insert = script.insert_before if place.name in ("function", "macro") else script.insert_after
        insert(place, [include(script, project, "hip_targets.cmake")])
        script.report(place, "cmake-support", "hip_targets.cmake marks sources and links the runtime")


def reverse(script: Script, project: Project) -> None:
    script.remove(*(c for c in script.named("include") if runs(c, "hip_targets.cmake")))
