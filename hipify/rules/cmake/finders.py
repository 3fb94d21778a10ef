"""A project's own searches look for ROCm's libraries and headers. Its variables keep their names.

Before: find_library(NCCL_LIBRARY NAMES nccl)
After: NAMES rccl
"""

from collections.abc import Iterator

from hipify.cmake import (
    Argument,
    Command,
    Line,
    Phase,
    Project,
    Script,
    contexts,
    forward,
    reverse,
    tables,
    tokens,
)
from hipify.cmake.facts import SEARCH
from hipify.cmake.variables import assignment
from hipify.flags import cuda_library, hip_library
from hipify.tables.headers import RUNTIME_HEADER, header_table

_SEARCHES = ("find_library", "find_path", "find_file")


@forward(Phase.LIBRARIES)
def search_rocm(script: Script, project: Project) -> None:
    changed = _rename(script, project)
    _report_reading(script)
    for command in script.named("find_path"):
        has_runtime = project.facts.uses_gpu and "hip/" not in " ".join(command.values)
        if command in changed and not has_runtime:
            script.insert_after(command, _platform_lines(command))
    _unlink_missing(script, project)


def _unlink_missing(script: Script, project: Project) -> None:
    """A library that was not found would stop CMake from generating any target."""
    missing = {f"${{{variable}}}" for variable in project.facts.missing_libraries}
    for command in script.named("target_link_libraries"):
        unwanted = [arg for arg in command.args[1:] if arg.value in missing]
        for arg in unwanted:
            script.report(arg, "cmake-package-unsupported", f"ROCm has no `{arg.value}`, so it is not linked")
        command.drop(unwanted)


@reverse(Phase.LIBRARIES)
def search_cuda(script: Script, project: Project) -> None:
    for command in script.named("find_path"):
        script.remove(*script.following(command, _platform_lines(command)))
    _rename(script, project)


def _platform_lines(command: Command) -> list[Line]:
    """With no package there is no hip::host to define the macro that HIP's headers need."""
    if not any(arg.value in tables.headers(True) for arg in contexts.searched_names(command)):
        return []
    return [("if", command.first), ("add_compile_definitions", contexts.PLATFORM), ("endif",)]


def _searched(script: Script, project: Project) -> Iterator[tuple[Command, list[Argument]]]:
    for command in script.named(*_SEARCHES):
        if command.first != "ROCTX64_LIBRARY":
            yield command, contexts.searched_names(command)
    for command in script.named("set", "list"):
        found = assignment(command)
        if found and project.facts.reaches(found.variable, SEARCH):
            yield command, found.values


def _rename(script: Script, project: Project) -> set[Command]:
    changed = set()
    for command, args in _searched(script, project):
        seen, repeats = set(), []
        for arg in args:
            new = None if command.name == "find_library" else _searched_header(script, command, arg, project)
            if new is None and command.name != "find_path":
                new = _library(script, arg, project)
            if new is not None:
                arg.value = new
                changed.add(command)
                repeats += [arg] * (new in seen)
            seen.add(arg.value)
        command.drop(repeats)
    for command in script:
        if ".h" in command.text or ".cuh" in command.text:
            tokens.replace_paths(command, lambda path: _header_in_folder(script, path, project))
    return changed


def _header_in_folder(script: Script, path: str, project: Project) -> str | None:
    """The path of a header, such as `${NCCL_INCLUDE_DIR}/nccl.h` or `${ROOT}/include/nccl.h`."""
    root, _, below = path.rpartition("}/")
    name = below.removeprefix("include/")
    is_included = root and (name != below or "INC" in root.rpartition("${")[2].upper())
    is_own = _is_in_tree(name, project) and not any(part in root.upper() for part in ("CUDA", "NCCL", "HIP"))
    new = project.header(name) if is_included and not is_own else None
    return new and path.removesuffix(name) + new


def _searched_header(script: Script, command: Command, arg: Argument, project: Project) -> str | None:
    """A file of the project may have the same name, but only a search in the project's folders finds that."""
    if _is_in_tree(arg.value, project) and ("SOURCE_DIR}" in command.text or "LIST_DIR}" in command.text):
        return None
    new = project.header(arg.value)
    if (
        not new
        and not script.reverse
        and (row := header_table(project.settings).get(arg.value))
        and not row.hip
    ):
        if row.library == "libcudacxx":
            return RUNTIME_HEADER  # What the sources use of it comes with the translation.
        script.report(arg, "cmake-package-unsupported", f"the search for `{arg.value}` finds nothing in ROCm")
    return new


def _is_in_tree(name: str, project: Project) -> bool:
    return name in tables.headers(project.context.reverse) and any(
        f"/{path}".endswith(f"/{name}") for path in project.context.roles
    )


def _report_reading(script: Script) -> None:
    """RCCL's header has NCCL's version macros, and rocThrust's has Thrust's. The others lack CUDA's."""
    for command in script.named("file"):
        path = command.values[1] if command.first in ("READ", "STRINGS") and len(command.args) > 1 else ""
        if path.endswith(tuple(tables.headers(True))) and "rccl" not in path and command.is_edited:
            script.report(
                command, "cmake-compiler-probe", "ROCm's header is read, and it lacks CUDA's version macros"
            )


def _library(script: Script, arg: Argument, project: Project) -> str | None:
    name, _, extension = arg.value.removeprefix("lib").partition(".")
    if extension.rstrip(".0123456789") not in ("", "a", "so", "lib"):
        return None
    if script.reverse:
        new = cuda_library(name)
    elif library := hip_library(name):
        new = project.in_use(library.hip) or ("amdhip64" if library.unneeded else None)
        if new is None:
            message = f"the search for `{name}` finds nothing in ROCm: {library.note}"
            script.report(arg, "cmake-package-unsupported", message)
    else:
        return None
    return f"lib{new}.so" if new and extension in ("a", "so") else new
