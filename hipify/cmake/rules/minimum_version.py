"""The HIP language needs CMake 3.21. A build with the GPU off keeps the minimum that it had."""

from __future__ import annotations

import re

from hipify.cmake import sites
from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Command, Line

NEEDED = (3, 21)
_NEEDED = "3.21"
_GUARD: list[Line] = [
    ("if", "CMAKE_VERSION", "VERSION_LESS", _NEEDED),
    ("message", "FATAL_ERROR", f'"Building for AMD GPUs needs CMake {_NEEDED} or newer"'),
    ("endif",),
]


def _declaration(script: Script) -> Command | None:
    found = (c for c in script.named("cmake_minimum_required") if c.first == "VERSION" and len(c.args) > 1)
    return next((c for c in found if re.fullmatch(r"\d{1,4}\.\d{1,4}[\d.]*", c.args[1].value)), None)


def _version(text: str) -> tuple[int, ...]:
    return tuple(int(part[:9]) for part in text.split(".")[:2] if part)


def declared(script: Script) -> tuple[int, ...]:
    command = _declaration(script)
    return _version(command.args[1].value) if command else (0,)


def policies(script: Script) -> tuple[int, ...]:
    """The release whose behaviour the file asks for. One that declares none follows its includer."""
    command = _declaration(script)
    return _version(command.args[1].value.split("...")[-1]) if command else NEEDED


def forward(script: Script, project: Project) -> None:
    if declared(script) >= NEEDED or (not script.named("project") and project.facts.has("recent-cmake")):
        return
    named = [command for command in sites.enablings(script) if sites.names_language(command, "CUDA")]
    declaration = _declaration(script)
    if declaration and not declaration.block and any(not command.block for command in named):
        _raise(script, declaration)
        return
    for command in (*named, *sites.language_choices(script)):
        script.insert_before(command, _GUARD)
        script.report(command, "cmake-minimum-version", f"with the GPU on, the build needs CMake {_NEEDED}")


def _raise(script: Script, declaration: Command) -> None:
    version = declaration.args[1]
    script.report(version, "cmake-minimum-version", f"the minimum rises from {version.value} to {_NEEDED}")
    if policies(script) >= NEEDED:
        version.value = f"{_NEEDED}...{version.value.split('...')[-1]}"
    else:
        # A higher minimum would also change the behaviour of everything else in the project.
        script.insert_after(declaration, [("cmake_policy", "VERSION", version.text)])
        version.value = _NEEDED


def reverse(script: Script, project: Project) -> None:
    for command in (*sites.enablings(script), *sites.language_choices(script)):
        script.remove(*script.preceding(command, _GUARD))
    declaration = _declaration(script)
    policy = script.neighbour(declaration, 1) if declaration and sites.enablings(script) else None
    is_raised = policy and policy.line[:-1] == ("cmake_policy", "VERSION")
    if declaration and policy and is_raised and declaration.args[1].value == _NEEDED:
        declaration.args[1].text = policy.args[1].text
        script.remove(policy)
