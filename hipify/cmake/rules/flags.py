"""nvcc's flags, in variables, option lists, properties, generator expressions and custom commands."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from hipify.cmake import contexts, sources, tables
from hipify.cmake.project import FLAG_LIST, FLAG_STRING, OPTIONS, Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import SCOPES, Argument, Command
from hipify.cmake.variables import assignment, properties, property_owners
from hipify.cmake.words import Word, replace_words, words
from hipify.flags import FlagChange, reverse_flags, translate_flags
from hipify.flags.parse import parse

_CLANG_ONLY = ("-fgpu-", "-fno-gpu-", "-fhip-", "-fno-hip-", "--offload-", "--hip-link", "-Xarch_")
# Stands in for flags that all went, where a function may count on an argument.
_HARMLESS = "-Qunused-arguments"


class _Place(NamedTuple):
    """Arguments that hold flags. Unless they are `certain` to be for the GPU, only nvcc's own are changed."""

    args: list[Argument]
    certain: bool = False
    as_string: bool = False
    is_options: bool = False
    is_call: bool = False
    is_single: bool = False
    """It has to stay one argument."""
    filler: str = ""
    """What is written if no argument is left."""


def kind_of_variable(name: str, language: str) -> str:
    """FLAG_STRING or FLAG_LIST for the variables that CMake itself gives to the GPU compiler."""
    if name.startswith(f"CMAKE_{language}_FLAGS"):
        return FLAG_STRING
    return FLAG_LIST if name.startswith(("CUDA_NVCC_FLAGS", "HIP_CLANG_FLAGS", "_gpu_flags")) else ""


def forward(script: Script, project: Project) -> None:
    for command in script:
        if any("-" in arg.text for arg in command.args):
            before = command.line
            for place in list(_places(script, command, project)):
                _translate(script, command, place)
            if command.line != before and _does_nothing(command):
                script.remove(command)


reverse = forward


def _places(script: Script, command: Command, project: Project) -> Iterator[_Place]:
    facts = project.facts
    if found := assignment(command):
        name = found.variable
        kind = kind_of_variable(name, script.language)
        in_list = kind == FLAG_LIST or (not kind and facts.reaches(name, FLAG_LIST))
        in_string = kind == FLAG_STRING or facts.reaches(name, FLAG_STRING)
        by_name = re.search(r"(?i)(?:cuda|nvcc)_?(?:\w+_)?(?:flags|opt)", name) is not None
        as_string = found.as_string or (in_string and not in_list)
        is_options = facts.reaches(name, OPTIONS) and not in_string and not facts.all("legacy-targets")
        certain = in_list or in_string or by_name
        yield _Place(found.values, certain, as_string, is_options, filler='""' * (command.name == "set"))
    elif command.name in (*contexts.OPTION_COMMANDS, "add_definitions"):
        yield _Place(command.args, is_options=command.name != "add_definitions")
    elif command.name in ("check_compiler_flag", "check_linker_flag"):
        yield _Place(command.args[1:2], command.first == script.language, True, filler=_HARMLESS)
    elif command.line[:2] == ("string", "REPLACE"):
        yield from (_Place([arg], as_string=True, filler=_HARMLESS) for arg in command.args[1:3])
    elif command.line[:2] == ("list", "REMOVE_ITEM"):
        yield _Place(command.args[2:], filler=_HARMLESS)
    elif contexts.is_function_call(command):
        if not command.name.startswith(("hip_", "externalproject_")):
            yield _Place(command.args, filler=_HARMLESS)
    else:
        for call in contexts.compiler_calls(command, script.reverse, facts.is_compiler):
            yield _Place(call[1:], certain=True, is_call=True)
        yield from _property_places(command)


def _property_places(command: Command) -> Iterator[_Place]:
    owners = property_owners(command)
    certain = bool(owners) and all(sources.is_gpu_file(arg.value) for arg in owners)
    for found in properties(command):
        name = found.name.value
        if name.endswith(("COMPILE_OPTIONS", "COMPILE_FLAGS", "LINK_OPTIONS", "LINK_FLAGS")):
            single = command.name != "set_property"
            yield _Place(found.values, certain, name.endswith("FLAGS"), is_single=single, filler='""')


def _translate(script: Script, command: Command, place: _Place) -> None:
    found = _whole_values(words(place.args, script.language))
    changes: dict[Word, str] = {}
    for _, grouped in groupby(found, key=lambda word: word.wrapper):
        group = list(grouped)
        texts = [word.text.replace('\\"', '"') for word in group]
        for change in reverse_flags(texts) if script.reverse else translate_flags(texts):
            old = group[change.start : change.stop]
            if not _applies(script, place, old):
                continue
            _report(script, change, old)
            if change.replacement != tuple(texts[change.start : change.stop]):
                changes |= dict.fromkeys(old, "")
                changes[old[0]] = _spelled(change, old, place)
    if not changes:
        return
    if place.filler and all(changes.get(word) == "" for word in found if _counts(word, place)):
        changes[next(iter(changes))] = place.filler if place.filler == _HARMLESS else ""
    position = command.args.index(place.args[0])
    replace_words(command, found, changes)
    if place.filler == '""' and set(place.args).isdisjoint(command.args):
        command.insert(position, place.filler)


def _counts(word: Word, place: _Place) -> bool:
    return place.filler != _HARMLESS or word.text.startswith(("-", "arch="))


def _whole_values(found: list[Word]) -> list[Word]:
    """In `-Xcompiler "-Wall -O3"` the quoted argument is one value."""
    joined: list[Word] = []
    for arg, grouped in groupby(found, key=lambda word: word.arg):
        own = list(grouped)
        wants_value = joined and re.fullmatch(r"-X\w+|--[\w-]+-options", joined[-1].text)
        if wants_value and arg.quoted and not re.search(r";|\$<", arg.text):
            own = [Word(arg.value, arg, 0, len(arg.value))]
        joined += own
    return joined


def _applies(script: Script, place: _Place, old: list[Word]) -> bool:
    first = old[0].text
    certain = place.certain or old[0].for_gpu
    if first.startswith("-l") and first != "-lineinfo":
        return True
    if script.reverse:
        # CMake has nvcc forward the host compiler's flags, so those need no -Xcompiler.
        is_table_flag = first in ("-gline-tables-only", "-ffp-contract=off", "-x") or first.startswith(
            "-Rpass"
        )
        return (
            first.startswith(_CLANG_ONLY)
            or (certain and is_table_flag)
            or (place.is_call and first != _HARMLESS)
        )
    if certain:
        return True
    option = next(parse([word.text for word in old]))
    if first == "-G":
        return place.is_options
    if first == "-arch":  # Apple's compilers have one too.
        return re.match(r"sm_|compute_|native|all", old[-1].text) is not None
    return option.name in tables.nvcc_only_flags() and not option.incomplete


def _report(script: Script, change: FlagChange, old: list[Word]) -> None:
    if change.code and not (change.code == "nvcc-flag-unknown" and old[0].text.startswith("-$")):
        script.report(old[0].arg, change.code, change.message)
    elif _passes_variable(old) and not re.search(r"OpenMP_|\w=\$|-[DIW]\$", " ".join(change.replacement)):
        message = "a variable is passed to the host compiler: clang does not split its value at commas"
        script.report(old[0].arg, "cmake-flag-computed", message)


def _passes_variable(old: list[Word]) -> bool:
    return old[0].text.startswith(("-Xcompiler", "--compiler-options")) and "${" in old[-1].text


def _spelled(change: FlagChange, old: list[Word], place: _Place) -> str:
    """The new flags, with the separator that their place splits at."""
    word = old[0]
    new = [
        text for text in change.replacement if place.is_call or text != "-c"
    ]  # CMake adds -c where it is due.
    if word.arg.quoted or any('\\"' in each.text for each in old):
        new = [text.replace('"', '\\"') for text in new]
    spaced = " ".join(new)
    if not new or word.shell:
        return spaced
    value = word.arg.value
    follows_blank = word.arg.quoted and value[word.start - 1 : word.start].isspace()
    precedes_blank = word.arg.quoted and value[old[-1].end : old[-1].end + 1].isspace()
    # CMake would merge repeats of -Xarch_host, and would hand over a string of flags as one.
    needs_shell = precedes_blank or "-Xarch_host" in new or _passes_variable(old)
    if place.is_options and needs_shell and not follows_blank:
        if word.arg.quoted or len(new) == 1:
            return f"SHELL:{spaced}"
        return f'"SHELL:{spaced}"' if word.text == value else ";".join(new)
    if word.arg.quoted:
        return spaced if place.as_string or follows_blank or precedes_blank else ";".join(new)
    if len(new) > 1 and word.text == value and (place.as_string or place.is_single):
        return f'"{spaced if place.as_string else ";".join(new)}"'
    return ";".join(new) if word.wrapper else spaced


def _does_nothing(command: Command) -> bool:
    if found := assignment(command):
        values = [arg.value.strip() for arg in found.values]
        if command.name == "set":
            return values == [f"${{{found.variable}}}"] and len(command.args) == 2
        return command.first in ("APPEND", "PREPEND") and not values
    if command.name in (*contexts.OPTION_COMMANDS, "add_definitions"):
        rest = command.args[command.name.startswith("target_") :]
        return all(arg.text in SCOPES or arg.text == "BEFORE" for arg in rest)
    return False
