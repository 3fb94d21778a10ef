"""CUDA_SEPARABLE_COMPILATION has no twin: HIP needs one flag to compile and another in the final link."""

from __future__ import annotations

from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Command, Line, is_false, is_true
from hipify.cmake.variables import Property, properties, property_owners, without_properties

_PROPERTY = "CUDA_SEPARABLE_COMPILATION"


def _lines(target: str) -> list[Line]:
    return [
        ("target_compile_options", target, "PRIVATE", "$<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>"),
        ("target_link_options", target, "PUBLIC", '"$<$<LINK_LANGUAGE:HIP>:-fgpu-rdc;--hip-link>"'),
    ]


def literal_settings(command: Command) -> list[Property]:
    """Where a command turns it on for targets that it names one by one. The support files do the rest."""
    if command.name != "set_target_properties" and command.line[:2] != ("set_property", "TARGET"):
        return []
    owners = property_owners(command)
    if len(owners) != 1 and any("$" in arg.text for arg in owners):
        return []
    if any(arg.value.upper().endswith(("S}", "LIST}", "ARGN}")) for arg in owners):
        return []
    return [
        found
        for found in properties(command)
        if found.name.value == _PROPERTY and len(found.values) == 1 and is_true(found.values[0].value)
    ]


def forward(script: Script, project: Project) -> None:
    for command in script.named("set_target_properties", "set_property", "set"):
        if settings := literal_settings(command):
            script.insert_after(
                command, [line for arg in property_owners(command) for line in _lines(arg.text)]
            )
            if not without_properties(command, settings):
                script.remove(command)
            script.report(
                settings[0].name, "cmake-separable", "device code is compiled and linked with -fgpu-rdc"
            )
        elif any(value.endswith(_PROPERTY) for value in command.values) and not is_false(command.values[-1]):
            script.report(command, "cmake-separable", "hip_targets.cmake adds -fgpu-rdc where this is on")


def reverse(script: Script, project: Project) -> None:
    for command in script.named("target_compile_options"):
        if command.args:
            target = command.args[0].text
            compile_line, link_line = _lines(target)
            if command.line == compile_line and (link := script.following(command, [link_line])):
                script.remove(*link)
                script.replace(command, [("set_target_properties", target, "PROPERTIES", _PROPERTY, "ON")])
