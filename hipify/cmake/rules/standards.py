"""HIP's headers need C++11. hipCUB and rocThrust need C++14, and C++17 from ROCm 7 on."""

from __future__ import annotations

import re

from hipify.cmake.flag_places import kind_of_variable
from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Argument, Command
from hipify.cmake.variables import assignment

_ORDER = ("98", "03", "11", "14", "17")
_SETTINGS = ("CMAKE_CUDA_STANDARD", "CUDA_STANDARD")


def needed_standard(project: Project) -> str:
    facts = project.facts
    uses_templates = facts.all("host-thrust") or any(
        facts.has("project:library", n) for n in ("cub", "thrust")
    )
    return "11" if not uses_templates else "14" if project.settings.rocm < (7, 0) else "17"


def forward(script: Script, project: Project) -> None:
    needed = needed_standard(project)
    too_old = _ORDER[: _ORDER.index(needed)]
    message = f"GPU code is compiled as C++{needed}, as ROCm needs"
    # The GPU language follows C++ unless it has a standard of its own.
    follows_host = project.facts.enabling_files and not project.facts.has("assigns", _SETTINGS[0])
    for command in script:
        before = command.line
        _raise(command, too_old, needed)
        if command.line != before:
            script.report(command, "cmake-standard-raised", message)
        elif follows_host and before[:2] == ("set", "CMAKE_CXX_STANDARD") and command.values[-1] in too_old:
            script.insert_after(command, [("set", _SETTINGS[0], needed)])
            script.report(command, "cmake-standard-raised", message)


def _raise(command: Command, too_old: tuple[str, ...], needed: str) -> None:
    old = "|".join(too_old)
    found = assignment(command)
    holds_gpu_flags = found and kind_of_variable(found.variable, "CUDA")
    for previous, arg in zip([Argument(""), *command.args], command.args, strict=False):
        if previous.value in _SETTINGS and arg.value in too_old:
            arg.value = needed
        elif "std" in arg.text:
            is_gpu_flag = holds_gpu_flags or arg.value.startswith("$<$<COMPILE_LANGUAGE:CUDA>:")
            prefix = r"\bcuda_std_|\bc\+\+" if is_gpu_flag else r"\bcuda_std_"
            arg.text = re.sub(rf"({prefix})(?:{old})\b", rf"\g<1>{needed}", arg.text)
