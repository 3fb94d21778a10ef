"""A header that is installed by name takes along the support headers that its translation includes."""

from __future__ import annotations

import re

from hipify.cmake import sites, sources
from hipify.cmake.project import Project
from hipify.cmake.rules import support_files
from hipify.cmake.script import Script
from hipify.cmake.syntax import Command

_SCRIPT = "hip_install.cmake"


def forward(script: Script, project: Project) -> None:
    facts = project.facts
    if script.is_installed or project.context.support_dir is None:
        return
    if not facts.uses_gpu and not any(tag.startswith("library:") for tag in facts.all("project")):
        return
    last_of_block = {command.block: command for command in script.named("install") if _has_headers(command)}
    for command in last_of_block.values():
        # In a function or macro, the path to the support files is not known.
        if not sites.definition_around(command):
            values = [arg.text for arg in command.args]
            component = values[values.index("COMPONENT") :][:2] if "COMPONENT" in values else []
            path = support_files.path_of(script, project, _SCRIPT)
            script.insert_after(command, [("install", "SCRIPT", path, *component)])


def _has_headers(command: Command) -> bool:
    """A whole `include` folder needs nothing, because it holds its own support folder."""
    values = command.values
    if command.first == "TARGETS":
        return "PUBLIC_HEADER" in values or "FILE_SET" in values
    if command.first not in ("FILES", "DIRECTORY") or len(values) < 2:
        return False
    if (
        command.first == "DIRECTORY"
        and re.search(r"\binclude\b", values[1])
        and "FILES_MATCHING" not in values
    ):
        return False
    return any(sources.has_header_extension(value) or "include" in value.lower() for value in values)


def reverse(script: Script, project: Project) -> None:
    script.remove(*(command for command in script.named("install") if support_files.runs(command, _SCRIPT)))
