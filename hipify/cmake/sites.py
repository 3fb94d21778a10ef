"""The commands that turn the GPU on, and the conditions that they stand under."""

import re
from collections.abc import Iterator

from hipify.cmake.script import Script
from hipify.cmake.syntax import Command
from hipify.cmake.tokens import references
from hipify.cmake.variables import assignment

FINDS = ("find_package", "find_dependency")
HEADER_PACKAGES = ("CCCL", "CUB", "Thrust", "libcudacxx")
NCCL = ("NCCL", "nccl", "Nccl")
_REPOSITORY = r"(?i)\b(?:nvidia|nvlabs|thrust)/(cccl|cub|thrust|libcudacxx)(?![\w-])"
_PROJECT_KEYWORDS = ("VERSION", "DESCRIPTION", "HOMEPAGE_URL")


def language_indexes(command: Command) -> list[int]:
    """Where `project` or `enable_language` lists languages."""
    if command.name == "enable_language":
        return list(range(len(command.args)))
    return [i for i in range(1, len(command.args)) if command.args[i - 1].text not in _PROJECT_KEYWORDS]


def names_language(command: Command, language: str) -> bool:
    return any(language in command.args[i].value.split(";") for i in language_indexes(command))


def language_variables(script: Script) -> set[str]:
    """The variables that hold languages to enable, or those that are enabled."""
    found = {c.first for c in script.named("get_property") if c.values[-1:] == ["ENABLED_LANGUAGES"]}
    for command in script.named("project", "enable_language"):
        found.update(name for i in language_indexes(command) for name in references(command.args[i].text))
    return found


def language_choices(script: Script) -> dict[Command, str]:
    """The commands that put the GPU language in such a variable, each with the variable."""
    variables = language_variables(script)
    choices = {}
    for command in script.named("set", "list") if variables else ():
        found = assignment(command)
        languages = [part for arg in found.values for part in arg.value.split(";")] if found else []
        if found and found.variable in variables and script.language in languages:
            choices[command] = found.variable
    return choices


def enablings(script: Script) -> list[Command]:
    """The commands that enable the GPU language, or may by a variable."""
    variables = set(language_choices(script).values())
    return [
        command
        for command in script.named("project", "enable_language")
        if names_language(command, script.language)
        or any(variables.intersection(references(arg.text)) for arg in command.args)
    ]


def choosings(script: Script) -> list[Command]:
    """The commands that name the GPU language, to enable it at once or through a variable."""
    named = [command for command in enablings(script) if names_language(command, script.language)]
    return [*named, *language_choices(script)]


def finds(script: Script, *packages: str) -> list[Command]:
    return [command for command in script.named(*FINDS) if command.first in packages]


def legacy_finds(script: Script) -> list[Command]:
    return finds(script, "CUDA") + [
        command for command in script.named("include") if command.first == "FindCUDA"
    ]


def toolkit_finds(script: Script) -> list[Command]:
    return finds(script, "hip") if script.reverse else finds(script, "CUDAToolkit") + legacy_finds(script)


def downloads(script: Script) -> dict[Command, str]:
    """The commands that download CUB, Thrust or CCCL, each with the name that it has in the project."""
    found = {
        command: command.name.removeprefix("rapids_cpm_")
        for command in script.named("rapids_cpm_cccl", "rapids_cpm_thrust")
    }
    for command in script.named(
        "fetchcontent_declare", "externalproject_add", "cpmaddpackage", "cpmfindpackage"
    ):
        if repository := re.search(_REPOSITORY, command.text):
            values = command.values
            is_short = command.name.startswith("cpm") and "NAME" not in values[:-1]
            found[command] = (
                repository[1]
                if is_short
                else values[values.index("NAME") + 1 if command.name.startswith("cpm") else 0]
            )
    return found


def is_required(find: Command) -> bool:
    return find.name == "find_dependency" or "REQUIRED" in find.values


def blocks(command: Command) -> Iterator[Command]:
    """The blocks around a command, the innermost first."""
    block = command.block
    while block:
        yield block
        block = block.block


def definition_around(command: Command) -> Command | None:
    """The outermost function or macro that holds a command."""
    return next((b for b in reversed(list(blocks(command))) if b.name in ("function", "macro")), None)


def in_function(command: Command) -> bool:
    """A language that is enabled there is lost when the function returns."""
    return any(block.name == "function" for block in blocks(command))


class Earlier:
    """Tells which of some commands has always run by the time that another one does."""

    def __init__(self, script: Script, commands: list[Command]) -> None:
        self._script = script
        self._first: dict[Command | None, Command] = {}
        for command in sorted(commands, key=script.position):
            self.add(command)

    def add(self, command: Command) -> None:
        known = self._first.get(command.block)
        if not known or self._script.position(command) < self._script.position(known):
            self._first[command.block] = command

    def before(self, command: Command) -> Command | None:
        for block in (*blocks(command), None):
            first = self._first.get(block)
            if first and self._script.position(first) <= self._script.position(command):
                return first
        return None
