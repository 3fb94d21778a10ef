"""The tests that a build runs while it is configured ask about HIP, so that no feature goes off in silence.

Before: check_symbol_exists(cudaMallocAsync cuda_runtime_api.h HAS_POOLS)
After: -D__HIP_PLATFORM_AMD__) check_symbol_exists(hipMallocAsync hip/hip_runtime_api.h HAS_POOLS)

Before: try_compile(WORKS ${CMAKE_BINARY_DIR} test.cu)
After: hipify_probe_source(_hip_probe_2 test.cu) try_compile(WORKS ${CMAKE_BINARY_DIR} ${_hip_probe_2})
"""

from hipify.cmake import (
    Command,
    Line,
    Phase,
    Project,
    Script,
    contexts,
    forward,
    reverse,
    sources,
    support_paths,
    tokens,
)
from hipify.flags import cuda_library, hip_library
from hipify.flags.definitions import translate_name
from hipify.tables.headers import RUNTIME_HEADER

_SUPPORT, _WRAP, _PROVIDE = "hip_probes.cmake", "hipify_probe_source", "hipify_provide_module"
_DEFINE = f"-D{contexts.PLATFORM}"
_REQUIRE: list[Line] = [("list", "APPEND", "CMAKE_REQUIRED_DEFINITIONS", _DEFINE)]
# nvcc included it by itself.
_RUNTIME = f"#include <{RUNTIME_HEADER}>"


def _with_source_text(script: Script) -> list[Command]:
    written = (c for c in script.named("file") if c.first in ("WRITE", "APPEND") and len(c.args) > 2)
    checks = (c for c in script if c.name.startswith(("check_", "cmake_check_")) and "language" not in c.name)
    return [
        *checks,
        *(c for c in written if sources.has_source_extension(c.values[1]) or "#include" in c.text),
    ]


@forward(Phase.LIBRARIES)
def translate_text(script: Script, project: Project) -> None:
    for command in _with_source_text(script):
        before = command.line
        # The name of the result stays, and so does that of a written file.
        for arg in command.args[2:] if command.name == "file" else command.args[:-1]:
            arg.text = tokens.replaced_in_source(
                arg.text, project.header, lambda name: translate_name(name, script.reverse)
            )
        if command.name == "check_library_exists" and command.args:
            row = hip_library(command.first)
            command.args[0].value = (
                cuda_library(command.first) if script.reverse else row and row.hip
            ) or command.first
        is_gpu_source = command.name.startswith("check_source_") and command.first == "CUDA"
        if is_gpu_source and len(command.args) > 2 and _RUNTIME not in (source := command.args[1]).text:
            start = source.text.index("[", 1) + 1 if source.bracketed else int(source.quoted)
            line = _RUNTIME + (script.newline if source.bracketed else "\\n")
            source.text = (
                source.text[:start] + line + source.text[start:] if start else f'"{line}{source.text}"'
            )
        elif command.line != before and not (script.reverse or is_gpu_source or command.name == "file"):
            script.insert_before(command, _REQUIRE)


translate_text_back = reverse(Phase.LIBRARIES)(translate_text.run)


@forward(Phase.ADD)
def prepare_trials(script: Script, project: Project) -> None:
    for command in script.named("try_compile", "try_run"):
        _link_targets(command)
        lines: list[Line] = []
        for index, arg in enumerate(command.args):
            if sources.is_cuda_file(arg.value) and support_paths.are_usable(script, project):
                lines.append((_WRAP, f"_hip_probe_{index}", arg.text))
                arg.text = f"${{_hip_probe_{index}}}"
            elif sources.is_cuda_file(arg.value):
                message = f"`{command.name}` cannot compile a .cu file: translate the folder with -o"
                script.report(command, "cmake-unsupported", message)
        if lines:
            support_paths.insert_with_include(script, project, command, _SUPPORT, lines)
        elif _tries_host_file(command) and _DEFINE not in command.values:
            command.insert(len(command.args), "COMPILE_DEFINITIONS", _DEFINE)


def _link_targets(command: Command) -> None:
    """CUDA's libraries were files, and ROCm's are targets, which a trial knows only behind this keyword."""
    for arg in command.args if _tries_host_file(command) and "LINK_LIBRARIES" not in command.values else ():
        name, _, libraries = arg.text.strip('"').partition("=")
        if name.partition(":")[0] == "-DLINK_LIBRARIES" and ("::" in libraries or "${" in libraries):
            command.drop([arg])
            command.insert(len(command.args), "LINK_LIBRARIES", libraries)
            return


def _tries_host_file(command: Command) -> bool:
    """It names the toolkit or NCCL, so its source needs the macro that HIP's headers test."""
    has_file = any(sources.has_source_extension(v) or tokens.variable_of(v) for v in command.values[2:5])
    return (
        has_file
        and any(name in command.text.upper() for name in ("CUDA", "NCCL", "HIP::"))
        and "_hip_probe" not in command.text
    )


@forward(Phase.ADD)
def provide_modules(script: Script, project: Project) -> None:
    for command in script.named("pkg_check_modules", "pkg_search_module"):
        lines: list[Line] = []
        for arg in command.args[1:]:
            module = "".join(tokens.paths(arg.value)[:1])
            row = hip_library(module.partition("-")[0])
            if row and row.hip and support_paths.are_usable(script, project):
                lines.append((_PROVIDE, module, project.stated("{major}.{minor}"), project.in_use(row.hip)))
            elif row:
                script.report(arg, "cmake-untranslated", f"`{module}` is left as it is")
        if lines and not script.preceding(command, lines):
            support_paths.insert_with_include(script, project, command, _SUPPORT, lines)


@reverse(Phase.UNDO)
def remove_additions(script: Script, project: Project) -> None:
    for command in _with_source_text(script):
        script.remove(*script.preceding(command, _REQUIRE))
    wrapped: dict[str, str] = {}
    for command in script:
        if command.name == _WRAP and len(command.args) == 2:
            wrapped[f"${{{command.first}}}"] = command.args[1].text
        elif command.name in ("try_compile", "try_run"):
            command.drop(command.args[-2:] if command.line[-2:] == ("COMPILE_DEFINITIONS", _DEFINE) else [])
            for arg in command.args:
                arg.text = wrapped.get(arg.text, arg.text)
    script.remove(*script.named(_WRAP, _PROVIDE))
    script.remove(*(command for command in script.named("include") if support_paths.runs(command, _SUPPORT)))
