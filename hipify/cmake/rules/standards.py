"""HIP's headers need C++11, and hipCUB and rocThrust C++17."""

from __future__ import annotations

import re

from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Argument

_ORDER = ("98", "03", "11", "14", "17")


def forward(script: Script, project: Project) -> None:
    uses_templates = any(project.facts.has("project", "library", name) for name in ("cub", "thrust"))
    needed = "17" if uses_templates else "11"
    too_old = _ORDER[: _ORDER.index(needed)]
    for command in script:
        previous = Argument("")
        for arg in command.args:
            old = arg.text
            if previous.value in ("CMAKE_CUDA_STANDARD", "CUDA_STANDARD") and arg.value in too_old:
                arg.value = needed
            elif arg.value.startswith("cuda_std_"):
                arg.text = re.sub("|".join(too_old), needed, arg.text)
            if arg.text != old:
                script.report(
                    arg, "cmake-standard-raised", f"GPU code is compiled as C++{needed}, as ROCm needs"
                )
            previous = arg
