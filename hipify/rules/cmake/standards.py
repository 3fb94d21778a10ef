"""HIP's headers need C++11. hipCUB and rocThrust need C++17 from ROCm 7 on.

Before: set(CMAKE_CUDA_STANDARD 03)
After: set(CMAKE_HIP_STANDARD 11)
"""

from itertools import product

from hipify.cmake import Argument, Command, Phase, Project, Script, forward
from hipify.cmake.flag_places import kind_of_variable
from hipify.cmake.variables import assignment

_ORDER = ("98", "03", "11", "14", "17")
_SETTINGS = ("CMAKE_CUDA_STANDARD", "CUDA_STANDARD")


@forward(Phase.COMPLETE)
def raise_standard(script: Script, project: Project) -> None:
    needed = project.needed_standard
    too_old = _ORDER[: _ORDER.index(needed)]
    message = f"GPU code is compiled as C++{needed}, as ROCm needs"
    # The GPU language follows C++ unless it has a standard of its own. The support files see to that too.
    is_alone = project.context.support_dir is None and project.facts.enabling_files
    follows_host = is_alone and _SETTINGS[0] not in project.facts.assigned
    for command in script:
        before = command.line
        _raise(command, too_old, needed)
        if command.line != before:
            script.report(command, "cmake-standard-raised", message)
        elif follows_host and before[:2] == ("set", "CMAKE_CXX_STANDARD") and command.values[-1] in too_old:
            script.insert_after(command, [("set", _SETTINGS[0], needed)])
            script.report(command, "cmake-standard-raised", message)


def _raise(command: Command, too_old: tuple[str, ...], needed: str) -> None:
    found = assignment(command)
    holds_gpu_flags = found and kind_of_variable(found.variable, "CUDA")
    for previous, arg in zip([Argument(""), *command.args], command.args, strict=False):
        if previous.value in _SETTINGS and arg.value in too_old:
            arg.value = needed
        elif "std" in arg.text:
            is_gpu_flag = holds_gpu_flags or arg.value.startswith("$<$<COMPILE_LANGUAGE:CUDA>:")
            for prefix, old in product(("cuda_std_", "c++") if is_gpu_flag else ("cuda_std_",), too_old):
                arg.text = arg.text.replace(prefix + old, prefix + needed)
