"""The decorators that declare CMake rules."""

from collections.abc import Callable
from enum import IntEnum

from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.registry import Rule

_Decorator = Callable[[Callable[[Script, Project], None]], Rule]


class Phase(IntEnum):
    """Each rule sees what those before it wrote. Until RENAME, the language keeps its old name."""

    UNDO = 0
    """In reverse, the commands that translation added are removed."""
    FILES = 1
    """The names of files follow `--rename`."""
    MODERNISE = 2
    """FindCUDA and other packages are restated with CUDAToolkit, so later rules meet only one form."""
    COMPLETE = 3
    """What the CUDA build got without asking, such as a library or a file's language, is spelled out."""
    LIBRARIES = 4
    """Libraries, and the searches for them, become ROCm's."""
    FLAGS = 5
    """Flags and settings are translated, or removed."""
    TIDY = 6
    """What is left empty goes."""
    ADD = 7
    """The commands that only HIP needs are added. A later rule's stand closer to their anchor."""
    RENAME = 8
    """The language, its variables and its packages get their new names."""
    REPORT = 9
    """What no rule translated is reported."""


def forward(phase: Phase) -> _Decorator:
    return lambda run: Rule(run, "cmake", False, phase)


def reverse(phase: Phase) -> _Decorator:
    return lambda run: Rule(run, "cmake", True, phase)
