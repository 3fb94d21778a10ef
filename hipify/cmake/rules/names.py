"""The language's name, and the variables, properties and generator expressions that carry it."""

from __future__ import annotations

import re

from hipify.cmake import sites, tables
from hipify.cmake.project import Project
from hipify.cmake.renaming import rename_variables
from hipify.cmake.script import Script
from hipify.cmake.syntax import Argument, Command, references
from hipify.cmake.variables import assignment, properties

_TAKES_LANGUAGE = (
    "check_language",
    "check_compiler_flag",
    "check_linker_flag",
    "check_source_compiles",
    "check_source_runs",
)
# What was written for nvcc now has to hold for clang, and what was written for clang's CUDA must not.
_OTHER_COMPILER = {"NVIDIA": "Clang", "Clang": "NVIDIA"}


def forward(script: Script, project: Project) -> None:
    old, new = ("HIP", "CUDA") if script.reverse else ("CUDA", "HIP")
    variables = sites.language_variables(script)
    for command in script:
        text = " ".join(arg.text for arg in command.args).upper()
        if old not in text and "CUDATOOLKIT" not in text:
            continue
        for arg in _language_arguments(command, variables):
            arg.value = ";".join(new if part == old else part for part in arg.value.split(";")) or arg.value
        _compiler_tests(command, old)
        rename_variables(command, lambda name: _twin(name, project))
        _properties(command, script.reverse)
        _expressions(command, old, new)


reverse = forward


def _twin(name: str, project: Project) -> str | None:
    pairs = [("CMAKE_CUDA_FLAGS", "CMAKE_HIP_FLAGS")]
    if not project.facts.has("findhip"):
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
    if command.name in _TAKES_LANGUAGE:
        return args[:1]
    found = assignment(command)
    if found and found.variable in variables:
        return [arg for arg in found.values if arg.value]
    if command.name in ("if", "elseif", "list"):
        mentioned = {name for arg in args for name in (arg.value, *references(arg.text))}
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
    return re.sub("NVIDIA|Clang", lambda match: _OTHER_COMPILER[match[0]], text)


def _properties(command: Command, reverse: bool) -> None:
    twins = tables.names_of_kind("property")
    twins = {hip: cuda for cuda, hip in twins.items()} if reverse else twins
    if "propert" in command.name or command.name in ("set", "list"):
        for arg in command.args[2 if command.name in ("list", "get_target_property") else 1 :]:
            if arg.value in twins:
                arg.value = twins[arg.value]
    command.substitute(r"(TARGET_PROPERTY:(?:[^<>,]*,)?)(\w+)", lambda m: m[1] + twins.get(m[2], m[2]))


def _expressions(command: Command, old: str, new: str) -> None:
    def language_test(match: re.Match[str]) -> str:
        if old not in match[2].split(","):
            return match[0]
        items = [new if item == old else item for item in match[2].split(",")]
        if match[1].endswith("ID:"):
            return match[1] + _other_compiler(",".join(items))
        return match[1] + ",".join(dict.fromkeys(items))

    command.substitute(r"(\$<(?:COMPILE|LINK)_LANG(?:UAGE|_AND_ID):)([\w,]+)", language_test)
    command.substitute(rf"(\$<STREQUAL:\$<COMPILE_LANGUAGE>,){old}>", rf"\1{new}>")
    command.substitute(
        rf"\$<{old}_COMPILER_ID\b(:[\w,]*|>,\w+)?",
        lambda m: f"$<{new}_COMPILER_ID{_other_compiler(m[1] or '')}",
    )
    command.substitute(rf"\b{old.lower()}_std_(?=[\d$])", f"{new.lower()}_std_")
