"""Rename variables where a command means them as variables."""

from __future__ import annotations

import re
from collections.abc import Callable

from hipify.cmake.syntax import Command

# A bare word here is the name of a macro in the sources, or of a file.
_NO_BARE_VARIABLES = ("definitions", "add_executable", "add_library", "add_subdirectory")
# CMake's own variables are also renamed in messages and in `-DNAME=value` for a nested build.
_NAME = r"(?<=\$\{)\w+(?=[}$])|(?:^|(?<=^\"))\w+_FLAGS_(?=\$)|(?<=@)\w+(?=@)|(?:\b|(?<=-D))CMAKE_\w+"


def rename_variables(command: Command, new_name: Callable[[str], str | None]) -> bool:
    """`new_name` gives None for a name that stays. True if anything changed."""
    before = command.line
    defines = command.name.endswith(_NO_BARE_VARIABLES)

    def renamed(match: re.Match[str]) -> str:
        is_reference = match.string[match.start() - 1 : match.start()] in ("{", "@")
        return (new_name(match[0]) if is_reference or not defines else None) or match[0]

    for arg in command.args:
        if arg.value.isidentifier():
            arg.value = (None if defines or command.name == "message" else new_name(arg.value)) or arg.value
        elif not arg.bracketed:
            arg.text = re.sub(_NAME, renamed, arg.text)
    return command.line != before
