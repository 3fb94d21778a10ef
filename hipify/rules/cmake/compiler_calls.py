"""Custom commands that run nvcc, and the ways in which projects name it.

Before: add_custom_command(OUTPUT a.o COMMAND nvcc -c a.cu)
After: COMMAND hipcc -x hip
"""

from itertools import product

from hipify.cmake import (
    Argument,
    Command,
    Phase,
    Project,
    Script,
    architectures,
    contexts,
    forward,
    reverse,
    support_paths,
)
from hipify.cmake.variables import assignment
from hipify.flags.dialect import OPTIMISE, dialect_flags

_ARCHITECTURES = '"--offload-arch=$<JOIN:${CMAKE_HIP_ARCHITECTURES},$<COMMA>>"'
_DIALECT = "${HIPIFY_DIALECT}"
_AS_HIP = ("-x", "hip")


@forward(Phase.ADD)
def call_clang(script: Script, project: Project) -> None:
    dialect = [_DIALECT] if support_paths.are_usable(script, project) else dialect_flags()
    has_language = bool(project.facts.enabling_files)
    for command in script.named(*contexts.PROCESS_COMMANDS):
        additions = {}
        for call in contexts.compiler_calls(command, False, project.facts.compilers):
            if contexts.is_nvcc(call[0].value):
                call[0].text = "${CMAKE_CUDA_COMPILER}" if has_language else "hipcc"
            if command.name == "execute_process":
                message = "the compiler is run while configuring, and clang does not print what nvcc does"
                script.report(call[0], "cmake-compiler-probe", message)
            elif _ARCHITECTURES not in (arg.text for arg in call):
                additions[call[0]] = (*_language(call), _ARCHITECTURES, *dialect)
                script.report(call[0], "cmake-compiler-call", "the HIP compiler is called in place of nvcc")
        command.insert_after(additions)
        if additions and not has_language:
            architectures.choose_before(script, project, command)


@forward(Phase.FLAGS)
def name_clang(script: Script, project: Project) -> None:
    for command in script.named("find_program", "set"):
        _name_compiler(script, command)


def _language(call: list[Argument]) -> tuple[str, ...]:
    """nvcc knew the language of a `.cu` file."""
    values = [arg.value for arg in call]
    compiles = "-c" in values or not any(map(_is_linker_input, values))
    return _AS_HIP * (compiles and "-x" not in values)


def _is_linker_input(value: str) -> bool:
    return value.lower().endswith((".o", ".a", ".so")) or "OBJ" in value.upper()


def _name_compiler(script: Script, command: Command) -> None:
    found = assignment(command)
    names = found.values if found else contexts.searched_names(command)
    if command.first == "CMAKE_CUDA_COMPILER":
        if command.name == "find_program" or any("CMAKE_CUDA_COMPILER" not in arg.text for arg in names):
            script.remove(command)
            script.report(
                command, "cmake-setting-dropped", "the choice of nvcc is dropped: CMake finds clang"
            )
        return
    for arg in names:
        if contexts.is_nvcc(arg.value) and (not found or "NVCC" in command.first.upper() or "/" in arg.value):
            arg.value = "hipcc"


@reverse(Phase.UNDO)
def remove_additions(script: Script, project: Project) -> None:
    for command in script.named(*contexts.PROCESS_COMMANDS):
        unwanted = []
        for call in contexts.compiler_calls(command, True, project.facts.compilers):
            for language, dialect in product((_AS_HIP, ()), ([_DIALECT], dialect_flags(), OPTIMISE)):
                added = [*language, _ARCHITECTURES, *dialect]
                if [arg.text for arg in call[1 : len(added) + 1]] == added:
                    unwanted += call[1 : len(added) + 1]
        command.drop(unwanted)


@reverse(Phase.RENAME)
def call_nvcc(script: Script, project: Project) -> None:
    for command in script.named("find_program", "set", *contexts.PROCESS_COMMANDS):
        for arg in command.args[1:]:
            if arg.value == "hipcc":
                arg.value = "nvcc"
