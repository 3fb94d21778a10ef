"""Tell that the project can be built for ROCm as it is.

Before: option(APP_USE_ROCM "Build for AMD GPUs" OFF)
Reports: own-rocm-option
"""

from hipify.cmake import Phase, Project, Script, forward

_WORDS = frozenset({"ROCM", "HIP", "HIPBLAS", "AMDGPU"})


@forward(Phase.UNDO)
def report(script: Script, project: Project) -> None:
    for command in script.named("option", "cmake_dependent_option", "set", "set_property"):
        name, values = command.first, [value.upper() for value in command.values]
        is_switch = not command.name.startswith("set") or {"CACHE", "BOOL"} <= set(values)
        if is_switch and not _WORDS.isdisjoint(name.upper().split("_")):
            script.report(command, "own-rocm-option", f"the project has an option for ROCm already: {name}")
        elif (
            name == "CACHE" and "STRINGS" in values and not _WORDS.isdisjoint(";".join(values[2:]).split(";"))
        ):
            message = f"the project has an option for ROCm already: {command.values[1]}"
            script.report(command, "own-rocm-option", message)
