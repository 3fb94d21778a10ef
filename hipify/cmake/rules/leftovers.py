"""Report what no rule translated, since CMake ignores most of it in silence."""

from __future__ import annotations

import re

from hipify.cmake import sites, sources, tables
from hipify.cmake.project import Project
from hipify.cmake.script import Script

_CUDA = (
    r"\b(?:CMAKE_CUDA\w*|CUDAToolkit_\w+|CUDA::[\w${}-]+|OpenMP(?:::OpenMP)?_CUDA\w*)"
    r"|\$<CUDA_\w+|(?<=\$\{)CUDA_\w+_LIBRARY(?=\})"
)


def forward(script: Script, project: Project) -> None:
    for command in script:
        if command.name in ("message", "mark_as_advanced") or (
            command.name == "if" and "TARGET" in command.values
        ):
            continue
        for arg in command.args:
            is_code = not arg.bracketed and ("$" in arg.text or not command.name.endswith("definitions"))
            for name in dict.fromkeys(re.findall(_CUDA, arg.text) if is_code and "CUDA" in arg.text else ()):
                if not _is_settled(name, project):
                    script.report(arg, "cmake-untranslated", f"`{name.removeprefix('$<')}` is left as it is")
            if (
                arg.bracketed
                and re.search(r"\bnvcc\b|\bCUDA\b", arg.text)
                and command.name == "cmake_language"
            ):
                script.report(arg, "cmake-untranslated", "code in brackets is not translated")


def _is_settled(name: str, project: Project) -> bool:
    row = tables.names().get(name)
    is_own = project.facts.has("assigns", name) and not name.startswith("CMAKE_")
    return is_own or bool(
        row and row.kind in ("toolkit-value", "compiler-value", "kept", "unneeded", "legacy")
    )


def reverse(script: Script, project: Project) -> None:
    for command in (*script.named(*sources.FINDHIP_TARGETS), *sites.finds(script, "HIP")):
        script.report(command, "cmake-untranslated", "FindHIP is not reversed: use the HIP language")
    for command in script:
        for arg in command.args if command.name != "message" else ():
            if found := re.search(r"\bCMAKE_HIP_\w+|\b(?:hip|roc)::\w+", arg.text):
                script.report(arg, "cmake-untranslated", f"`{found[0]}` is left as it is")
