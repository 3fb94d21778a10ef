"""Settings that steer a step which the HIP build does not have.

Before: set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
Removes: RUNTIME_LIBRARY
"""

from hipify.cmake import Phase, Project, Script, forward, tables
from hipify.cmake.syntax import is_false
from hipify.cmake.variables import Property, properties, remove_properties


@forward(Phase.FLAGS)
def remove_settings(script: Script, project: Project) -> None:
    for command in script.named("set"):
        if command.first in tables.names_of_kind("unneeded") and command.first not in project.facts.read:
            script.remove(command)
            script.report(command, "cmake-setting-dropped", f"{command.first} has no meaning for HIP")
    for command in script.named("set_target_properties", "set_property", "set_source_files_properties"):
        unwanted = [found for found in properties(command) if _is_unneeded(script, found, project)]
        remove_properties(script, command, unwanted)


def _is_unneeded(script: Script, found: Property, project: Project) -> bool:
    name = found.name.value
    is_on = any(not is_false(arg.value) for arg in found.values)
    row = tables.names().get(name)
    if row and row.kind == "unsupported" and is_on:
        script.report(found.name, "cmake-unsupported", f"{name} has no counterpart: {row.note}")
    if not row or row.kind != "unneeded-property":
        return False
    if name == "CUDA_ARCHITECTURES":
        script.report(found.name, "cmake-architectures", "set CMAKE_HIP_ARCHITECTURES to choose the GPUs")
    elif name == "CUDA_RESOLVE_DEVICE_SYMBOLS" and is_on and project.facts.exports:
        message = "device code is linked by the final link, so users of a static library must enable HIP"
        script.report(found.name, "cmake-exported-target", message)
    else:
        script.report(found.name, "cmake-setting-dropped", f"{name} has no meaning for HIP")
    return True
