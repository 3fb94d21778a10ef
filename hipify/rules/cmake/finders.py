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

_SEARCHES = ("find_library", "find_path", "find_file")


@forward(Phase.LIBRARIES)
def search_rocm(script: Script, project: Project) -> None:
    changed = _rename(script, project)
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
            new = None if command.name == "find_library" else _header(script, arg.value, project)
            if new is None and command.name != "find_path":
                new = _library(script, arg)
            if new is not None:
                arg.value = new
                changed.add(command)
                repeats += [arg] * (new in seen)
            seen.add(arg.value)
        command.drop(repeats)
    for command in script:
        if any(".h" in arg.text for arg in command.args):
            tokens.replace_paths(command, lambda path: _header_in_folder(script, path, project))
    return changed


def _header_in_folder(script: Script, path: str, project: Project) -> str | None:
    """The path of a header, such as `${NCCL_INCLUDE_DIR}/nccl.h` or `${ROOT}/include/nccl.h`."""
    root, _, below = path.rpartition("}/")
    name = below.removeprefix("include/")
    is_included = root and (name != below or "INC" in root.rpartition("${")[2].upper())
    new = _header(script, name, project) if is_included else None
    return new and path.removesuffix(name) + new


def _header(script: Script, name: str, project: Project) -> str | None:
    new = tables.headers(script.reverse).get(name)
    is_own = new is not None and any(f"/{path}".endswith(f"/{name}") for path in project.context.roles)
    return None if is_own else new


def _library(script: Script, arg: Argument) -> str | None:
    name, _, extension = arg.value.removeprefix("lib").partition(".")
    if extension.rstrip(".0123456789") not in ("", "a", "so", "lib"):
        return None
    if script.reverse:
        new = cuda_library(name)
    elif library := hip_library(name):
        new = library.hip or ("amdhip64" if library.unneeded else None)
        if new is None:
            message = f"the search for `{name}` finds nothing in ROCm: {library.note}"
            script.report(arg, "cmake-package-unsupported", message)
    else:
        return None
    return f"lib{new}.so" if new and extension in ("a", "so") else new
