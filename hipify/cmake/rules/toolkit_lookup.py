"""Find the package where the CUDA build needed none, having bare names and fixed paths."""

from __future__ import annotations

import re

from hipify.cmake import contexts, sites, tables
from hipify.cmake.project import Project, folders_above
from hipify.cmake.renaming import rename_variables
from hipify.cmake.script import Script
from hipify.cmake.syntax import Line
from hipify.cmake.variables import assignment

_FOLDER = contexts.TOOLKIT_FOLDER + r"(?:/targets/[\w-]+)?/(include|lib(?:64)?(?:/stubs)?)/?(?![\w./-])"


def name_folders(script: Script, project: Project) -> None:
    """Restate the toolkit's folders with the variables of CUDAToolkit."""
    aliases = tables.names_of_kind("toolkit")
    aliases = {name: alias for name, alias in aliases.items() if not project.facts.has("assigns", name)}
    for command in script:
        if not any("cuda" in arg.text.lower() for arg in command.args):
            continue
        changed = rename_variables(command, aliases.get)
        if command.name.endswith(
            ("_directories", "_options", "_libraries", "_path", "_library")
        ) or assignment(command):
            before = command.line
            command.substitute(_FOLDER, _folder_variable)
            changed |= command.line != before
        if changed and not command.name.startswith(("message", "find_", "if", "elseif")):
            script.needs_toolkit.append(command)


def _folder_variable(match: re.Match[str]) -> str:
    return "${CUDAToolkit_INCLUDE_DIRS}" if match[1] == "include" else "${CUDAToolkit_LIBRARY_DIR}"


def forward(script: Script, project: Project) -> None:
    facts = project.facts
    if script.is_directory_file and any(facts.has("found-in", f) for f in folders_above(script.path)[1:]):
        return
    found = sites.Earlier(script, sites.toolkit_finds(script))
    enabled = sites.Earlier(script, [c for c in sites.enablings(script) if sites.names_language(c, "CUDA")])
    present = set(script.commands)
    for command in sorted(present.intersection(script.needs_toolkit), key=script.position):
        if found.before(command):
            continue
        enabling = enabled.before(command)
        # Where an option may have turned the GPU off, a missing ROCm is no error yet.
        line: Line = ("find_package", "CUDAToolkit", "REQUIRED" if enabling or facts.always_on else "QUIET")
        if enabling:
            script.insert_after(enabling, [line])
        else:
            script.insert_before(command, [line])
        found.add(enabling or command)
