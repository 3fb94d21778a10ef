"""Which commands assign variables and properties, and with which arguments."""

from collections.abc import Iterator
from typing import NamedTuple

from hipify.cmake.script import Script
from hipify.cmake.syntax import Argument, Command, is_true

SEPARABLE = "CUDA_SEPARABLE_COMPILATION"
_SET_ENDINGS = ("CACHE", "PARENT_SCOPE")
_PROPERTY_SETTERS = ("set_target_properties", "set_source_files_properties", "set_directory_properties")


class Assignment(NamedTuple):
    """`values` become, or are added to, the variable. `as_string` joins them with no list separator."""

    variable: str
    values: list[Argument]
    as_string: bool = False


class Property(NamedTuple):
    name: Argument
    values: list[Argument]


def assignment(command: Command) -> Assignment | None:
    args = command.args
    if command.name in ("set", "unset") and args:
        end = next((index for index, arg in enumerate(args) if index and arg.text in _SET_ENDINGS), None)
        return Assignment(command.first, args[1:end])
    if command.name not in ("list", "string") or len(args) < 2:
        return None
    if command.first in ("APPEND", "PREPEND", "CONCAT"):
        return Assignment(args[1].value, args[2:], command.name == "string")
    if command.line[:2] == ("list", "INSERT"):
        return Assignment(args[1].value, args[3:])
    if command.line[:2] == ("string", "JOIN") and len(args) > 2:
        return Assignment(args[2].value, args[3:])
    return None


def conversion(command: Command) -> tuple[str, list[str]] | None:
    """The variable that a command derives from others, and the text that it reads."""
    values = command.values
    if command.line[:2] == ("string", "REPLACE") and len(values) > 4:
        return values[3], values[4:]
    if command.line[:2] == ("list", "JOIN") and len(values) == 4:
        return values[3], [f"${{{values[1]}}}"]
    if command.name == "separate_arguments" and len(values) > 2:
        return values[0], values[2:]
    if command.name == "foreach" and values:
        lists = values[1:3] == ["IN", "LISTS"]
        return values[0], [f"${{{name}}}" for name in values[3:]] if lists else values[1:]
    return None


def properties(command: Command) -> Iterator[Property]:
    args = command.args
    if command.name == "set_property" and (start := _after(command, "PROPERTY")) < len(args):
        yield Property(args[start], args[start + 1 :])
    elif command.name in _PROPERTY_SETTERS:
        for index in range(_after(command, "PROPERTIES"), len(args) - 1, 2):
            yield Property(args[index], [args[index + 1]])


def property_owners(command: Command) -> list[Argument]:
    """The targets or files whose properties a command sets."""
    owners = []
    for arg in command.args[command.name == "set_property" :]:
        if arg.text in ("PROPERTY", "PROPERTIES", "APPEND", "APPEND_STRING", "DIRECTORY", "TARGET_DIRECTORY"):
            break
        owners.append(arg)
    return owners


def separable_settings(script: Script, command: Command) -> list[Property]:
    """Where a command turns separable compilation on for built targets that it names one by one."""
    if command.name != "set_target_properties" and command.line[:2] != ("set_property", "TARGET"):
        return []
    owners = property_owners(command)
    if len(owners) != 1 and any("$" in arg.text for arg in owners):
        return []
    if any(arg.value.upper().endswith(("S}", "LIST}", "ARGN}")) for arg in owners):
        return []
    settings = [
        found
        for found in properties(command)
        if found.name.value == SEPARABLE and len(found.values) == 1 and is_true(found.values[0].value)
    ]
    libraries = script.named("add_library") if settings else ()
    never_built = {each.first for each in libraries if {"INTERFACE", "IMPORTED"} & set(each.values)}
    return settings if never_built.isdisjoint(arg.value for arg in owners) else []


def remove_properties(script: Script, command: Command, unwanted: list[Property]) -> None:
    """The command goes with the last of its properties."""
    if unwanted and len(unwanted) == len(list(properties(command))):
        script.remove(command)
    else:
        command.drop(arg for found in unwanted for arg in (found.name, *found.values))


def _after(command: Command, keyword: str) -> int:
    found = (index + 1 for index, arg in enumerate(command.args) if arg.text == keyword)
    return next(found, len(command.args))
