"""What CMake rules are written with; see docs/architecture.md."""

from hipify.cmake.declaring import Phase, forward, reverse
from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Argument, Command, Line

__all__ = ["Argument", "Command", "Line", "Phase", "Project", "Script", "forward", "reverse"]
