"""The language's name, and the variables, properties and generator expressions that carry it.

Before: add_compile_options($<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-w>)
After: COMPILE_LANG_AND_ID:HIP,Clang
"""

from functools import partial

from hipify.cmake import Argument, Command, Phase, Project, Script, forward, reverse, sites, tables, tokens
from hipify.cmake.variables import assignment, properties

_TAKES_LANGUAGE = ("check_language", "check_compiler_flag", "check_linker_flag", "check_source_")


@forward(Phase.RENAME)
def rename(script: Script, project: Project) -> None:
    old, new = ("HIP", "CUDA") if script.reverse else ("CUDA", "HIP")
    variables = sites.language_variables(script)
    for command in script:
        if old not in command.text.upper():
            continue
        for arg in _language_arguments(command, variables):
            arg.value = ";".join(new if part == old else part for part in arg.value.split(";")) or arg.value
        _compiler_tests(command, old)
        tokens.rename_variables(command, lambda name: _twin(name, project))
        _properties(command, script.reverse)
        tokens.replace_expressions(command, partial(_expression, old, new))
        tokens.replace_names(command, partial(_feature, old, new))


rename_back = reverse(Phase.RENAME)(rename.run)


def _twin(name: str, project: Project) -> str | None:
    pairs = [("CMAKE_CUDA_FLAGS", "CMAKE_HIP_FLAGS")]
    if not project.facts.uses_findhip:
        pairs.append(("CUDA_NVCC_FLAGS", "HIP_CLANG_FLAGS"))
    for pair in pairs:
        old, new = reversed(pair) if project.context.reverse else pair
        if name == old or name.startswith(f"{old}_"):
            return new + name[len(old) :]
    return tables.twins(project.context.reverse).get(name)


def _language_arguments(command: Command, variables: set[str]) -> list[Argument]:
    args = [arg for arg in command.args if arg.value]
    if command.name in ("project", "enable_language"):
        return [command.args[i] for i in sites.language_indexes(command) if command.args[i].value]
    if command.name.startswith(_TAKES_LANGUAGE):
        return args[:1]
    found = assignment(command)
    if found and found.variable in variables:
        return [arg for arg in found.values if arg.value]
    if command.name in ("if", "elseif", "list"):
        mentioned = {name for arg in args for name in (arg.value, *tokens.references(arg.text))}
        return args if mentioned & variables else []
    languages = [
        found for found in properties(command) if found.name.value in ("LANGUAGE", "LINKER_LANGUAGE")
    ]
    return [arg for found in languages for arg in found.values if arg.value]


def _compiler_tests(command: Command, old: str) -> None:
    args = command.args
    for left, operator, right in zip(args, args[1:], args[2:], strict=False):
        if operator.text in ("STREQUAL", "MATCHES") and f"CMAKE_{old}_COMPILER_ID" in left.text + right.text:
            for arg in (left, right):
                arg.text = _other_compiler(arg.text)


def _other_compiler(text: str) -> str:
    """What was written for nvcc now has to hold for clang, and what was written for clang's CUDA must not."""
    return "NVIDIA".join(part.replace("NVIDIA", "Clang") for part in text.split("Clang"))


def _properties(command: Command, reverse: bool) -> None:
    twins = tables.twins(reverse, "property")
    if "propert" in command.name or command.name in ("set", "list", "try_compile", "try_run"):
        for arg in command.args[2 if command.name in ("list", "get_target_property") else 1 :]:
            if arg.value in twins:
                arg.value = twins[arg.value]


def _expression(old: str, new: str, name: str, parameters: list[str]) -> tuple[str, list[str]]:
    if name == "TARGET_PROPERTY":
        twins = tables.twins(old == "HIP", "property")
        return name, [*parameters[:-1], *(twins.get(last, last) for last in parameters[-1:])]
    is_language = name.startswith(("COMPILE_LANG", "LINK_LANG")) or "$<COMPILE_LANGUAGE>" in parameters
    if is_language and old in parameters:
        parameters = list(dict.fromkeys(new if each == old else _other_compiler(each) for each in parameters))
    elif name == f"{old}_COMPILER_ID" or f"$<{new}_COMPILER_ID>" in parameters:
        return name.replace(old, new), list(map(_other_compiler, parameters))
    return name, parameters


def _feature(old: str, new: str, name: str) -> str | None:
    return new.lower() + name[len(old) :] if name.rstrip("0123456789") == f"{old.lower()}_std_" else None
