"""The toolkit's libraries, as imported targets or by bare name, become ROCm's targets.

Before: target_link_libraries(a PRIVATE CUDA::cublas cufft)
After: PRIVATE roc::hipblas hip::hipfft
"""

from hipify.cmake import Command, Phase, Project, Script, contexts, forward, reverse, tables, tokens
from hipify.cmake.syntax import SCOPES
from hipify.cmake.words import Word, replace_words, words
from hipify.flags import hip_library

RUNTIME = "hip::host"
_LISTS = ("target_link_libraries", "link_libraries", "set", "list")


@forward(Phase.LIBRARIES)
def link_rocms(script: Script, project: Project) -> None:
    for command in script:
        before = command.line
        _bare_names(script, command, project)
        if any("::" in arg.text for arg in command.args) and command.name != "message":
            _targets(script, command, project)
        if command.line != before and _is_list(command):
            _tidy(command)
            is_empty = command.name == "target_link_libraries" and command.line[2:] == ("PRIVATE",)
            if is_empty or command.line == ("link_libraries",):
                script.remove(command)


def _bare_names(script: Script, command: Command, project: Project) -> None:
    found, bare, variable = contexts.bare_libraries(command)
    changes = {}
    for word in bare:
        library = contexts.bare_library(word.text)
        if project.facts.is_linked(library, variable):
            changes[word] = _translated(script, project, word, library)
    replace_words(command, found, changes)
    if any(changes.values()):
        script.needs_toolkit.append(command)


def _targets(script: Script, command: Command, project: Project) -> None:
    if command.name == "add_library" and "ALIAS" not in command.values:
        return  # The project defines a target of that name itself.
    found = words(command.args[command.name == "target_link_libraries" :])
    changes = {}
    for word in found:
        library = _library_of(word.text, project)
        if library and _is_list(command):
            changes[word] = _translated(script, project, word, library)
    replace_words(command, found, changes)
    if any(not word.text.upper().startswith(("CUDA::", "NCCL::")) for word in changes):
        script.needs_toolkit.append(command)  # CCCL's targets may have come with a download.
    tokens.replace_names(command, lambda name: project.target_of(_library_of(name, project)))


def _library_of(target: str, project: Project) -> str:
    if target.lower() in ("nccl::nccl", "nccl::nccl_static"):
        return "nccl" if project.facts.finds_rccl_package else ""
    library = tables.library_of_target(target)
    return library if hip_library(library) else ""


def _translated(script: Script, project: Project, word: Word, name: str) -> str:
    """Empty for a library that is taken off the link line, so that the other targets still build."""
    if target := project.target_of(name):
        return target
    library = hip_library(name)
    if library and not library.unneeded:
        script.report(
            word.arg, "link-library-unsupported", f"the library `{name}` has no counterpart: {library.note}"
        )
    return ""


def _is_list(command: Command) -> bool:
    return command.name in _LISTS or contexts.is_function_call(command)


def _tidy(command: Command) -> None:
    """Name the runtime once in each scope, and also where a library's target does not bring it."""
    needy = [package.target for package in tables.packages().values() if package.flags == "needs-runtime"]
    if RUNTIME not in command.values:
        index = next((i for i, arg in enumerate(command.args) if arg.text in needy), None)
        if index is not None:
            command.insert(index + 1, RUNTIME)
    repeats, seen = [], False
    for arg in command.args:
        if arg.text == RUNTIME and seen:
            repeats.append(arg)
        seen = arg.text == RUNTIME or (
            seen and arg.text not in (*SCOPES, "debug", "optimized") and not arg.text.isupper()
        )
    command.drop(repeats)


@reverse(Phase.LIBRARIES)
def link_cudas(script: Script, project: Project) -> None:
    cudas = {package.target: package.cuda for package in tables.packages().values()}
    uses_driver = "driver" in project.facts.used_libraries
    for command in script:
        if command.name == "message" or command.name.startswith("find_"):
            continue
        runtime = next((i for i, arg in enumerate(command.args) if arg.text == RUNTIME), None)
        if uses_driver and runtime is not None and _is_list(command):
            command.insert(runtime + 1, "CUDA::cuda_driver")
        for arg in contexts.library_arguments(command)[0]:
            arg.text = cudas.get(arg.text, arg.text)
        tokens.replace_names(command, lambda name: cudas.get(name) if "::" in name else None)
        tokens.replace_references(command, lambda name: cudas.get(f"${{{name}}}"))
