"""The references, names, paths and generator expressions inside an argument, and their replacement."""

import re
from collections.abc import Callable

from hipify.cmake.syntax import Command

Replacer = Callable[[str], str | None]
"""Gives None for a token that stays."""

_REFERENCE = r"\$\{(\w+)\}"
_NAME = r"(\w+(?:::(?:[\w-]|\$\{\w+\})+)?)"
_PATH = r"((?>(?:\$\{\w+\}|@\w+@|\\\\|[^\s\"';:<>,()|=$@\\^])+))"
# Of those that hold other expressions, only the ones whose inner expressions have no parameters.
_EXPRESSION = r"\$<(\w+)(?::((?:[^<>]|\$<\w+>)*))?>"
# CMake's own variables are also renamed in messages and in `-DNAME=value` for a nested build.
_VARIABLE = r"(?<=\$\{)\w+(?=[}$])|(?:^|(?<=^\"))\w+_FLAGS_(?=\$)|(?<=@)\w+(?=@)|(?:\b|(?<=-D))CMAKE_\w+"
# A bare word here is the name of a macro in the sources, or of a file.
_NO_BARE_VARIABLES = ("definitions", "add_executable", "add_library", "add_subdirectory")


def references(text: str) -> list[str]:
    """The variables that `text` reads by a literal name."""
    return re.findall(_REFERENCE, text) if "${" in text else []


def variable_of(text: str) -> str:
    """The variable that `text` is a reference to, and nothing more. Empty for any other text."""
    return text[2:-1] if references(text) == [text[2:-1]] else ""


def identifiers(command: Command) -> list[str]:
    """The names that a command may mean as variables: its references and its bare words."""
    return [
        name
        for arg in command.args
        for name in ([arg.value] if arg.value.isidentifier() else references(arg.text))
    ]


def names(text: str) -> list[str]:
    """Identifiers, and imported targets such as `CUDA::cublas`."""
    return re.findall(_NAME, text)


def paths(text: str) -> list[str]:
    """Whatever could be a path, with the references in it."""
    return re.findall(_PATH, text)


def replaced_in_source(text: str, new_header: Replacer, new_name: Replacer) -> str:
    """Rename in C or C++ text that stands in an argument. CMake's escapes and references stay."""
    pattern = r"\\.|\$\{[^}]*\}|([\w/]+\.(?:h|cuh|hpp))\b|(\w+)"
    return re.sub(pattern, lambda m: (m[1] and new_header(m[1])) or (m[2] and new_name(m[2])) or m[0], text)


def replace_references(command: Command, new: Replacer) -> None:
    """`new` gets the variable's name, and gives what stands in place of the whole reference."""
    _substitute(command, _REFERENCE, lambda match: new(match[1]))


def replace_names(command: Command, new: Replacer) -> None:
    _substitute(command, _NAME, lambda match: new(match[1]))


def replace_paths(command: Command, new: Replacer) -> None:
    _substitute(command, _PATH, lambda match: new(match[1]))


def replace_expressions(command: Command, new: Callable[[str, list[str]], tuple[str, list[str]]]) -> None:
    """`new` gets and gives the name and the parameters of a generator expression."""

    def replaced(match: re.Match[str]) -> str:
        inner = [] if match[2] is None else re.sub(_EXPRESSION, replaced, match[2]).split(",")
        name, parameters = new(match[1], inner)
        return f"$<{name}:{','.join(parameters)}>" if parameters else f"$<{name}>"

    _substitute(command, _EXPRESSION, replaced)


def rename_variables(command: Command, new: Replacer) -> None:
    """Rename variables where the command means them as variables."""
    defines = command.name.endswith(_NO_BARE_VARIABLES)

    def renamed(match: re.Match[str]) -> str | None:
        if match[0] == match.string.strip('"'):
            return None  # A bare word, which the loop below decides.
        is_reference = match.string[match.start() - 1 : match.start()] in ("{", "@")
        return new(match[0]) if is_reference or not defines else None

    _substitute(command, _VARIABLE, renamed)
    for arg in command.args if not defines and command.name != "message" else ():
        if arg.value.isidentifier():
            arg.value = new(arg.value) or arg.value


def _substitute(command: Command, pattern: str, new: Callable[[re.Match[str]], str | None]) -> None:
    for arg in command.args:
        if not arg.bracketed:
            arg.text = re.sub(pattern, lambda match: new(match) or match[0], arg.text)
