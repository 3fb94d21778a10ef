"""Settings that steer a step which the HIP build does not have."""

from __future__ import annotations

from hipify.cmake import tables
from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Command, is_false
from hipify.cmake.variables import Property, properties, without_properties


def forward(script: Script, project: Project) -> None:
    for command in script.named("set"):
        if command.first in tables.names_of_kind("unneeded") and not project.facts.has(
            "reads", command.first
        ):
            script.remove(command)
            script.report(command, "cmake-setting-dropped", f"{command.first} has no meaning for HIP")
    for command in script.named("set_target_properties", "set_property", "set_source_files_properties"):
        unwanted = [found for found in properties(command) if _is_unneeded(script, command, found, project)]
        if unwanted and not without_properties(command, unwanted):
            script.remove(command)


def _is_unneeded(script: Script, command: Command, found: Property, project: Project) -> bool:
    name = found.name.value
    is_on = any(not is_false(arg.value) for arg in found.values)
    if name == "CUDA_SOURCE_PROPERTY_FORMAT" and [arg.value for arg in found.values] == ["OBJ"]:
        found.name.value, found.values[0].value = "LANGUAGE", "CUDA"
    row = tables.names().get(name)
    if row and row.kind == "unsupported" and is_on:
        script.report(found.name, "cmake-unsupported", f"{name} has no counterpart: {row.note}")
    if not row or row.kind != "unneeded-property":
        return False
    if name == "CUDA_ARCHITECTURES":
        script.report(found.name, "cmake-architectures", "set CMAKE_HIP_ARCHITECTURES to choose the GPUs")
    elif name == "CUDA_RESOLVE_DEVICE_SYMBOLS" and is_on and project.facts.has("exports"):
        message = "device code is linked by the final link, so users of a static library must enable HIP"
        script.report(found.name, "cmake-exported-target", message)
    else:
        script.report(found.name, "cmake-setting-dropped", f"{name} has no meaning for HIP")
    return True
