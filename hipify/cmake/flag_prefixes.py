"""Flags such as `-Xcompiler=` that lack their value, since each item of a list is pasted behind them."""

import re

from hipify.cmake import contexts, tables
from hipify.cmake.syntax import Argument, Command
from hipify.cmake.variables import assignment
from hipify.cmake.words import words
from hipify.flags.forward import translate_option
from hipify.flags.parse import Option, parse

# clang passes over whatever is pasted behind this.
_DROPPED = "-Wno-dropped="
_ITEM = "${item}"


def prefix_arguments(command: Command) -> list[Argument]:
    """The arguments that the command may paste before something."""
    match command.line:
        case ("list", "TRANSFORM", _, "PREPEND", *_) | ("string", "REGEX", "REPLACE", *_):
            return command.args[3:4]
        case ("list", "TRANSFORM", _, "REPLACE", *_):
            return command.args[4:5]
        case ("list", "JOIN", *_) | ("string", "REPLACE", *_):
            return command.args[2:3]
        case ("string", "JOIN", *_):
            return command.args[1:2]
    if found := assignment(command):
        return found.values[-1:]
    if not contexts.is_function_call(command):
        return []
    pairs = zip(command.args, [*command.values[1:], "$"], strict=False)
    return [arg for arg, after in pairs if after.startswith("$")]


def translated_prefix(arg: Argument) -> tuple[Option, str] | None:
    """The flag whose value the argument leaves open, and the argument's new value."""
    value, item = re.split(r"((?:\\\\\d)?)\Z", arg.value, maxsplit=1)[:2]
    if not value.endswith(("=", "_", " ")):
        return None
    found = words([Argument(f'"{value}{_ITEM}"')])
    texts = [word.text for word in found]
    *_, option = None, *parse(texts)
    if option is None or (option.name not in tables.nvcc_only_flags() and option.name != "linker-options"):
        return None
    change = translate_option(option, texts)
    if change.replacement == tuple(texts[option.start :]):
        return None
    new, has_item, _ = " ".join(change.replacement).partition(_ITEM)
    return option, value[: found[option.start].start] + (new if has_item else _DROPPED) + item
