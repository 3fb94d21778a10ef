"""Report what no rule translated, since CMake ignores most of it in silence.

Before: link_libraries(CUDA::${LIBRARY})
Reports: cmake-target-computed
"""

from collections.abc import Iterator

from hipify.cmake import (
    Argument,
    Command,
    Phase,
    Project,
    Script,
    forward,
    reverse,
    sites,
    sources,
    tables,
    tokens,
)
from hipify.tables.names import name_table

_PREFIXES = ("CMAKE_CUDA", "CUDAToolkit_", "CUDA::", "OpenMP_CUDA", "OpenMP::OpenMP_CUDA")
_SETTLED_KINDS = ("toolkit-value", "compiler-value", "kept", "unneeded", "legacy")


@forward(Phase.REPORT)
def report_cudas(script: Script, project: Project) -> None:
    for command in script:
        if command.name not in ("message", "mark_as_advanced") and "TARGET" not in _condition(command):
            for arg in command.args:
                for name in dict.fromkeys(_cuda_names(command, arg, project)):
                    code = "cmake-target-computed" if name.startswith("CUDA::$") else "cmake-untranslated"
                    script.report(arg, code, f"`{name}` is left as it is")


def _condition(command: Command) -> list[str]:
    return command.values if command.name in ("if", "elseif") else []


def _cuda_names(command: Command, arg: Argument, project: Project) -> Iterator[str]:
    if command.name.startswith("check_") or command.line[:2] in (("file", "WRITE"), ("file", "GENERATE")):
        headers = [path for path in tokens.paths(arg.text) if path in tables.headers(False)]
        calls = [name for name in tokens.names(arg.text) if _is_function(name, project)]
        yield from (headers + calls)[:1]
    is_code = not arg.bracketed and ("$" in arg.text or not command.name.endswith("definitions"))
    for name in tokens.names(arg.text) if is_code and "CUDA" in arg.text else ():
        is_read = f"$<{name}" in arg.text or (name.endswith("_LIBRARY") and f"${{{name}}}" in arg.text)
        is_cudas = name.startswith(_PREFIXES) or (name.startswith("CUDA_") and is_read)
        if is_cudas and not _is_settled(name, project):
            yield name


def _is_function(name: str, project: Project) -> bool:
    row = name_table(project.settings).get(name.encode(errors="replace"))
    return bool(row and row.kind == "function" and row.hip != name and name.startswith("cu"))


def _is_settled(name: str, project: Project) -> bool:
    row = tables.names().get(name)
    is_own = name in project.facts.assigned and not name.startswith("CMAKE_")
    return is_own or bool(row and row.kind in _SETTLED_KINDS)


@reverse(Phase.REPORT)
def report_hips(script: Script, project: Project) -> None:
    for command in (*script.named(*sources.FINDHIP_TARGETS), *sites.finds(script, "HIP")):
        script.report(command, "cmake-untranslated", "FindHIP is not reversed: use the HIP language")
    for command in script.named("option"):
        if command.first == "CUDA_PROPAGATE_HOST_FLAGS":
            script.report(
                command,
                "cmake-untranslated",
                "the CUDA language does not get CMAKE_CXX_FLAGS, as FindCUDA did",
            )
    for command in script:
        for arg in command.args if command.name != "message" else ():
            for name in tokens.names(arg.text):
                if name.startswith(("CMAKE_HIP_", "hip::", "roc::")):
                    script.report(arg, "cmake-untranslated", f"`{name}` is left as it is")
