"""Report what no rule translated, since CMake ignores most of it in silence."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.cmake import sites, sources, tables
from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Argument, Command

_NAMES = (
    r"\b(?:CMAKE_CUDA\w*|CUDAToolkit_\w+|CUDA::[\w${}-]+|OpenMP(?:::OpenMP)?_CUDA\w*)"
    r"|(?<=\$<)CUDA_\w+|(?<=\$\{)CUDA_\w+_LIBRARY(?=\})"
)
_SETTLED_KINDS = ("toolkit-value", "compiler-value", "kept", "unneeded", "legacy")
_SOURCE_TEXT = r"\b(?:cuda|cuda_runtime|cuda_runtime_api|cublas_v2|nccl|cudnn)\.h\b|\bcuda[A-Z]\w+(?=\()"
_PKG_CONFIG = r"^(?:cuda|cudart|cublas|cufft|curand|cusparse|cusolver|nccl)(?:-[\d.]+)?\b"


def forward(script: Script, project: Project) -> None:
    for command in script:
        if command.name not in ("message", "mark_as_advanced") and "TARGET" not in _condition(command):
            for arg in command.args:
                for name in dict.fromkeys(_cuda_names(command, arg, project)):
                    code = "cmake-target-computed" if name.startswith("CUDA::$") else "cmake-untranslated"
                    script.report(arg, code, f"`{name}` is left as it is")


def _condition(command: Command) -> list[str]:
    return command.values if command.name in ("if", "elseif") else []


def _cuda_names(command: Command, arg: Argument, project: Project) -> Iterator[str]:
    if command.name.startswith("pkg_"):
        yield from re.findall(_PKG_CONFIG, arg.value)
    elif command.name.startswith("check_") or (
        command.name == "file" and command.first in ("WRITE", "GENERATE")
    ):
        yield from re.findall(_SOURCE_TEXT, arg.text)[:1]
    is_code = not arg.bracketed and ("$" in arg.text or not command.name.endswith("definitions"))
    if is_code and "CUDA" in arg.text:
        yield from (name for name in re.findall(_NAMES, arg.text) if not _is_settled(name, project))


def _is_settled(name: str, project: Project) -> bool:
    row = tables.names().get(name)
    is_own = project.facts.has("assigns", name) and not name.startswith("CMAKE_")
    return is_own or bool(row and row.kind in _SETTLED_KINDS)


def reverse(script: Script, project: Project) -> None:
    for command in (*script.named(*sources.FINDHIP_TARGETS), *sites.finds(script, "HIP")):
        script.report(command, "cmake-untranslated", "FindHIP is not reversed: use the HIP language")
    for command in script:
        for arg in command.args if command.name != "message" else ():
            if found := re.search(r"\bCMAKE_HIP_\w+|\b(?:hip|roc)::\w+", arg.text):
                script.report(arg, "cmake-untranslated", f"`{found[0]}` is left as it is")
