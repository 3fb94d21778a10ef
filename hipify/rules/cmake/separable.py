"""CUDA_SEPARABLE_COMPILATION has no twin: HIP needs one flag to compile and another in the final link.

Before: set_target_properties(a PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
After: target_compile_options(a PRIVATE $<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>)
"""

from hipify.cmake import Line, Phase, Project, Script, forward, reverse
from hipify.cmake.syntax import is_false
from hipify.cmake.variables import SEPARABLE, property_owners, remove_properties, separable_settings


def _lines(target: str) -> list[Line]:
    return [
        ("target_compile_options", target, "PRIVATE", "$<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>"),
        ("target_link_options", target, "PUBLIC", '"$<$<LINK_LANGUAGE:HIP>:-fgpu-rdc;--hip-link>"'),
    ]


@forward(Phase.ADD)
def add_flags(script: Script, project: Project) -> None:
    for command in script.named("set_target_properties", "set_property", "set"):
        if settings := separable_settings(script, command):
            script.insert_after(
                command, [line for arg in property_owners(command) for line in _lines(arg.text)]
            )
            remove_properties(script, command, settings)
            script.report(
                settings[0].name, "cmake-separable", "device code is compiled and linked with -fgpu-rdc"
            )
        elif any(value.endswith(SEPARABLE) for value in command.values) and not is_false(command.values[-1]):
            script.report(command, "cmake-separable", "hip_targets.cmake adds -fgpu-rdc where this is on")


@reverse(Phase.UNDO)
def restore_property(script: Script, project: Project) -> None:
    for command in script.named("target_compile_options"):
        if command.args:
            target = command.args[0].text
            compile_line, link_line = _lines(target)
            if command.line == compile_line and (link := script.following(command, [link_line])):
                script.remove(*link)
                script.replace(command, [("set_target_properties", target, "PROPERTIES", SEPARABLE, "ON")])
