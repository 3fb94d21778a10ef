"""The macros of FindCUDA, restated as ordinary targets.

Before: cuda_add_library(a a.cu SHARED)
After: add_library(a SHARED a.cu)
"""

from collections.abc import Callable

from hipify.cmake import Argument, Command, Line, Phase, Project, Script, forward, sources
from hipify.cmake.variables import properties

FLAGS = "_gpu_flags"
_CONFIGURATIONS = {
    "DEBUG": "Debug",
    "RELEASE": "Release",
    "MINSIZEREL": "MinSizeRel",
    "RELWITHDEBINFO": "RelWithDebInfo",
}
_UNSUPPORTED = (
    *("cuda_compile_ptx", "cuda_compile_cubin", "cuda_compile_fatbin"),
    *("cuda_compute_separable_compilation_object_file_name", "cuda_link_separable_compilation_objects"),
)


@forward(Phase.MODERNISE)
def restate(script: Script, project: Project) -> None:
    for name, rewrite in _REWRITES.items():
        if name not in project.facts.commands:
            for command in script.named(name):
                if command.args or name == "cuda_build_clean_target":
                    rewrite(script, command, project)
    for command in script.named("set_source_files_properties", "set_property"):
        for setting, values in properties(command):
            if setting.value == "CUDA_SOURCE_PROPERTY_FORMAT" and [arg.value for arg in values] == ["OBJ"]:
                setting.value, values[0].value = "LANGUAGE", "CUDA"


def _add_target(script: Script, command: Command, project: Project) -> None:
    target = command.args[0].text
    flags = _take_flags(command, project)
    script.rename(command, command.name.removeprefix("cuda_"))
    # FindCUDA takes STATIC or SHARED anywhere, and add_library only after the name.
    kinds = [
        arg
        for arg in command.args[1:]
        if arg.text in sources.KINDS or arg.value[2:-1] in project.facts.library_kinds
    ]
    if kinds != command.args[1 : len(kinds) + 1]:
        command.drop(kinds)
        command.insert(1, *(arg.text for arg in kinds))
    lines = [_link(target, "CUDA::cudart", project), *flags]
    if flags:
        options = f'"$<$<COMPILE_LANGUAGE:CUDA>:SHELL:${{{FLAGS}}}>"'
        lines.append(("target_compile_options", target, "PRIVATE", options))
    script.insert_after(command, lines)


def _compile(script: Script, command: Command, project: Project) -> None:
    """The variable gets the sources in place of their objects, and the target that lists it compiles them."""
    if command.name == "cuda_wrap_srcs":
        if command.values[1:2] != ["OBJ"] or len(command.args) < 3:
            _unsupported(script, command, project)
            return
        command.drop(command.args[:2])
    flags = _take_flags(command, project)
    command.drop(arg for arg in command.args if arg.text in sources.KINDS)
    script.rename(command, "set")
    if flags:
        files = f"${{{command.first}}}"
        flags.append(("set_source_files_properties", files, "PROPERTIES", "COMPILE_FLAGS", f'"${{{FLAGS}}}"'))
    script.insert_after(command, flags)


def _take_flags(command: Command, project: Project) -> list[Line]:
    """Lines that put all that FindCUDA would give nvcc in one string. It split flags at blanks too."""
    facts = project.facts
    texts = ["${CUDA_NVCC_FLAGS}"] * ("CUDA_NVCC_FLAGS" in facts.assigned)
    for name in sorted(facts.assigned):
        suffix = name.removeprefix("CUDA_NVCC_FLAGS_")
        if suffix != name and suffix.isidentifier():
            texts.append(f"$<$<CONFIG:{_CONFIGURATIONS.get(suffix, suffix)}>:${{{name}}}>")
    if "OPTIONS" in command.values:
        options = command.args[command.values.index("OPTIONS") :]
        command.drop(options)
        texts += _by_configuration(options[1:])
    # The support files propagate the host's flags whole. Without them, those that the preprocessor reads go.
    if project.context.support_dir is not None or "CMAKE_CXX_FLAGS" not in facts.assigned:
        return [("string", "JOIN", '" "', FLAGS, *texts)] if texts else []
    # Host code may have an older standard than ROCm's libraries take.
    kinds = "D|U|I|fPIC|std=" + ("" if project.needed_standard == "11" else "[a-z]+..(14|17|2)")
    shared = ("string", "REGEX", "MATCHALL", f'" -({kinds})[^ ]*"', FLAGS, '" ${CMAKE_CXX_FLAGS}"')
    return [shared, ("string", "JOIN", '" "', FLAGS, f"${{{FLAGS}}}", *texts)]


def _by_configuration(options: list[Argument]) -> list[str]:
    groups: dict[str, list[Argument]] = {"": []}
    current = groups[""]
    for arg in options:
        if arg.text in _CONFIGURATIONS:
            current = groups.setdefault(_CONFIGURATIONS[arg.text], [])
        else:
            current.append(arg)
    texts = [arg.text for arg in groups.pop("")]
    return texts + [
        f'"$<$<CONFIG:{name}>:{" ".join(a.value for a in args)}>"' for name, args in groups.items()
    ]


def _link(target: str, library: str, project: Project) -> Line:
    keyword = ["${CUDA_LINK_LIBRARIES_KEYWORD}"] * ("CUDA_LINK_LIBRARIES_KEYWORD" in project.facts.assigned)
    return ("target_link_libraries", target, *keyword, library)


def _add_library_to_target(script: Script, command: Command, project: Project) -> None:
    script.replace(command, [_link(command.args[0].text, f"CUDA::{command.name.split('_')[2]}", project)])


def _include_directories(script: Script, command: Command, project: Project) -> None:
    script.rename(command, "include_directories")
    for arg in command.args:
        if arg.text not in ("SYSTEM", "BEFORE", "AFTER") and not arg.bracketed:
            folder = "" if arg.value.startswith(("$", "/")) else "${CMAKE_CURRENT_SOURCE_DIR}/"
            arg.text = f'"$<$<COMPILE_LANGUAGE:CUDA>:{folder}{arg.value}>"'


def _find_library(script: Script, command: Command, project: Project) -> None:
    variable, *names = (arg.text for arg in command.args[:2])
    script.replace(
        command, [("find_library", variable, "NAMES", *names, "HINTS", "${CUDAToolkit_LIBRARY_DIR}")]
    )


def _find_program(script: Script, command: Command, project: Project) -> None:
    script.rename(command, "find_program")


def _no_flags(script: Script, command: Command, project: Project) -> None:
    script.replace(command, [("set", command.args[0].text, '""')])
    script.report(command, "cmake-architectures", "the GPU architectures come from CMAKE_HIP_ARCHITECTURES")


def _remove(script: Script, command: Command, project: Project) -> None:
    script.remove(command)


def _unsupported(script: Script, command: Command, project: Project) -> None:
    remedy = "call the compiler in a custom command with -fatbin, which is translated"
    script.report(command, "cmake-unsupported", f"`{command.name}` has no counterpart: {remedy}")


_REWRITES: dict[str, Callable[[Script, Command, Project], None]] = {
    **dict.fromkeys(sources.LEGACY_TARGETS, _add_target),
    **dict.fromkeys(("cuda_compile", "cuda_wrap_srcs"), _compile),
    **dict.fromkeys(("cuda_add_cublas_to_target", "cuda_add_cufft_to_target"), _add_library_to_target),
    **dict.fromkeys(("cuda_select_nvcc_arch_flags", "cuda_detect_installed_gpus"), _no_flags),
    **dict.fromkeys(_UNSUPPORTED, _unsupported),
    **dict.fromkeys(("cuda_find_library_local_first", "find_library_local_first"), _find_library),
    "cuda_find_host_program": _find_program,
    "cuda_include_directories": _include_directories,
    **dict.fromkeys(("cuda_build_clean_target", "find_cuda_helper_libs"), _remove),
}
