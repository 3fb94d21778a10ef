"""What stands around the command that enables the language: defaults that nvcc had and clang lacks.

Before: project(p CUDA)
After: project(p HIP CXX)
"""

from hipify.cmake import Command, Line, Phase, Project, Script, forward, reverse, sites
from hipify.cmake.architectures import default_lines

# nvcc optimises device code whatever the build type is.
_OPTIMISE: list[Line] = [("add_compile_options", '"$<$<COMPILE_LANGUAGE:HIP>:SHELL:-Xarch_device -O3>"')]


@forward(Phase.ADD)
def add_defaults(script: Script, project: Project) -> None:
    for command in sites.enablings(script):
        script.insert_before(command, default_lines(project.settings))
        if not project.is_settled_later and not script.is_installed:
            script.insert_after(command, _OPTIMISE)
        if command.name == "project":
            _add_host_language(command)
        if sites.in_function(command):
            message = "a language that is enabled inside a function is lost when it returns: make it a macro"
            script.report(command, "cmake-unsupported", message)


def _add_host_language(command: Command) -> None:
    """ROCm's packages look for Threads, which needs C or C++."""
    indexes = [index for index in sites.language_indexes(command) if command.args[index].value == "CUDA"]
    values = [command.args[index].value for index in sites.language_indexes(command)]
    if indexes and "C" not in values and "CXX" not in values:
        command.insert(indexes[0] + 1, "CXX")


@reverse(Phase.UNDO)
def remove_defaults(script: Script, project: Project) -> None:
    for command in sites.enablings(script):
        script.remove(*script.following(command, _OPTIMISE))
