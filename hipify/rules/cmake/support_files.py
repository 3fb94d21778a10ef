"""Include the file that settles, when the project is configured, what its text does not tell.

Before:
    project(p CXX CUDA)
    add_library(a ${SOURCES})
After: /hipify_support/hip_targets.cmake
"""

import posixpath

from hipify.cmake import Phase, Project, Script, forward, reverse, sites
from hipify.cmake.facts import ROOT
from hipify.cmake.support_paths import NEEDS, include, runs


@forward(Phase.ADD)
def add_include(script: Script, project: Project) -> None:
    # A file that was translated before still needs what it includes.
    for name, needs in NEEDS.items():
        if any(runs(command, name) for command in script.named("include", "install")):
            script.support.update(needs)
    if script.is_installed or not project.facts.needs_support:
        return
    places = sites.enablings(script)
    is_finder = posixpath.basename(script.path).lower().startswith("find")
    is_included_by_root = project.facts.always_on and ROOT in project.facts.enabling_files
    if not (places or is_finder or is_included_by_root):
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


@reverse(Phase.UNDO)
def remove_include(script: Script, project: Project) -> None:
    script.remove(*(c for c in script.named("include") if runs(c, "hip_targets.cmake")))
