"""Which arguments of a command are compiler flags, and which are libraries."""

import posixpath
import re
from collections.abc import Container, Iterator

from hipify.cmake import tables, tokens
from hipify.cmake.syntax import SCOPES, Argument, Command
from hipify.cmake.variables import assignment, properties
from hipify.cmake.words import Word, words
from hipify.flags import hip_library

OPTION_COMMANDS = ("target_compile_options", "add_compile_options", "target_link_options", "add_link_options")
PROCESS_COMMANDS = ("add_custom_command", "add_custom_target", "execute_process")
INCLUDE_COMMANDS = ("include_directories", "target_include_directories")
PLATFORM = "__HIP_PLATFORM_AMD__"
_TOOLKIT_FOLDER = r"(?:/usr/local|/opt)/cuda(?:-[\d.]+)?(?![\w.-])"
_COMPILER_VARIABLES = ("CMAKE_CUDA_COMPILER", "CUDAToolkit_NVCC_EXECUTABLE", "CUDA_NVCC_EXECUTABLE")
_PROCESS_KEYWORD = (
    r"COMMAND|DEPENDS|MAIN_DEPENDENCY|IMPLICIT_DEPENDS|BYPRODUCTS|OUTPUT|COMMENT|VERBATIM|WORKING_DIRECTORY"
    r"|COMMAND_EXPAND_LISTS|USES_TERMINAL|DEPFILE|JOB_POOL|APPEND|SOURCES|TIMEOUT|(?:RESULTS?|OUTPUT|ERROR)_[A-Z_]+"
)
_FIND_KEYWORD = r"HINTS|PATHS?|PATH_SUFFIXES|DOC|REQUIRED|NAMES_PER_DIR|NO_[A-Z_]+|ONLY_CMAKE_FIND_ROOT_PATH"


def is_function_call(command: Command) -> bool:
    return command.name not in tables.builtin_commands()


def processes(command: Command) -> Iterator[list[Argument]]:
    """Each program that a command runs, with its arguments."""
    run: list[Argument] | None = None
    for arg in [*command.args, Argument("COMMAND")] if command.name in PROCESS_COMMANDS else ():
        if re.fullmatch(_PROCESS_KEYWORD, arg.text) or arg.text in ("&&", "|"):
            if run:
                yield run
            run = [] if arg.text in ("COMMAND", "&&", "|") else None
        elif run is not None and arg.text != "ARGS":
            run.append(arg)


def is_nvcc(value: str) -> bool:
    return posixpath.basename(value) in ("nvcc", "nvcc.exe")


def is_compiler(value: str, reverse: bool) -> bool:
    """Whether it is the GPU compiler, by its name or by one of CMake's variables."""
    if reverse:
        return value == "hipcc" or tokens.variable_of(value) in ("CMAKE_HIP_COMPILER", "hip_HIPCC_EXECUTABLE")
    return is_nvcc(value) or tokens.variable_of(value) in _COMPILER_VARIABLES


def compiler_calls(command: Command, reverse: bool, variables: Container[str]) -> list[list[Argument]]:
    """The processes that run the GPU compiler. `variables` are the project's own for it."""
    runs = processes(command)
    return [
        r for r in runs if is_compiler(r[0].value, reverse) or tokens.variable_of(r[0].value) in variables
    ]


def searched_names(command: Command) -> list[Argument]:
    """What `find_library` or one of its kind looks for."""
    args = command.args[1:]
    start = next((index + 1 for index, arg in enumerate(args) if arg.text in ("NAMES", "NAME")), None)
    if start is None:
        return args[:1]
    end = next((i for i in range(start, len(args)) if re.fullmatch(_FIND_KEYWORD, args[i].text)), None)
    return args[start:end]


def library_arguments(command: Command) -> tuple[list[Argument], str]:
    """The arguments that may be libraries, and the variable that has to reach a link line for that."""
    if command.name in ("target_link_libraries", "link_libraries"):
        return command.args[command.name != "link_libraries" :], ""
    if command.name in ("set", "list") and (found := assignment(command)):
        return found.values, found.variable
    if is_function_call(command):
        return list(_after_library_keyword(command)), ""
    lists = [found for found in properties(command) if found.name.value.endswith("LINK_LIBRARIES")]
    return [arg for found in lists for arg in found.values], ""


def _after_library_keyword(command: Command) -> Iterator[Argument]:
    wanted = "link_libraries" in command.name
    for arg in command.args[1:]:
        if arg.text.isidentifier() and arg.text.isupper() and arg.text not in SCOPES:
            wanted = any(part in arg.text for part in ("LIB", "LINK", "DEP"))
        elif wanted:
            yield arg


def bare_library(text: str) -> str:
    """CUDA's library that a word names as `cublas`, `-lcublas` or a file. Empty for any other word."""
    file = re.fullmatch(r"(?:.*/)?lib([\w-]+)\.(?:a|so[\d.]*)", text)
    name = file[1] if file else text.removeprefix("-l")
    return name if hip_library(name) else ""


def bare_libraries(command: Command) -> tuple[list[Word], list[Word], str]:
    """All words where libraries stand, those that name one of CUDA's, and the variable that holds them."""
    args, variable = library_arguments(command)
    found = words(args)
    # `cuda` is as often the name of a back end or a folder.
    doubtful = "cuda" if variable and "LIB" not in variable.upper() else None
    return found, [word for word in found if word.text != doubtful and bare_library(word.text)], variable


def is_toolkit_include(text: str) -> bool:
    variables = r"(?:\b(?:CUDAToolkit|CUDA|hip)_INCLUDE_DIRS?|CUDA_TOOLKIT_INCLUDE(?:_DIRECTORIES)?)\b"
    roots = r"(?:CUDAToolkit_\w+|CUDA_TOOLKIT_\w+|CMAKE_CUDA_COMPILER_TOOLKIT_ROOT|HIP_PACKAGE_PREFIX_DIR)\}"
    return re.search(rf"{variables}|(?:{roots}|{_TOOLKIT_FOLDER})/include", text) is not None


def with_toolkit_variable(path: str) -> str | None:
    """A path with the toolkit's variable for its spelt-out folder, as in `-L/usr/local/cuda/lib64`."""
    found = re.search(_TOOLKIT_FOLDER + r"(?:/targets/[\w-]+)?/(include|lib(?:64)?(?:/stubs)?)/?$", path)
    if not found:
        return None
    return path[: found.start()] + (
        "${CUDAToolkit_INCLUDE_DIRS}" if found[1] == "include" else "${CUDAToolkit_LIBRARY_DIR}"
    )
