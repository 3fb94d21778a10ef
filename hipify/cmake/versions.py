"""The CMake release that a file asks for."""

import re

from hipify.cmake.script import Script
from hipify.cmake.syntax import Command

NEEDED = (3, 21)
"""The first release with the HIP language."""


def declaration_in(script: Script) -> Command | None:
    found = (c for c in script.named("cmake_minimum_required") if c.first == "VERSION" and len(c.args) > 1)
    return next((c for c in found if re.fullmatch(r"\d{1,4}\.\d{1,4}[\d.]*", c.args[1].value)), None)


def _version(text: str) -> tuple[int, ...]:
    return tuple(int(part[:9]) for part in text.split(".")[:2] if part)


def declared(script: Script) -> tuple[int, ...]:
    command = declaration_in(script)
    return _version(command.args[1].value) if command else (0,)


def policies(script: Script) -> tuple[int, ...]:
    """The release whose behaviour the file asks for. One that declares none follows its includer."""
    command = declaration_in(script)
    return _version(command.args[1].value.split("...")[-1]) if command else NEEDED
