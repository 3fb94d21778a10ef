"""What stands around the command that enables the language: defaults that nvcc had and clang lacks.

Before: project(p CUDA)
After: hipify_prepare_hip(gfx90a)
"""

from hipify.cmake import (
    Command,
    Line,
    Phase,
    Project,
    Script,
    architectures,
    forward,
    reverse,
    sites,
    support_paths,
)
from hipify.flags.dialect import OPTIMISE, dialect_flags


def _options(*flags: str) -> list[Line]:
    return [("add_compile_options", f'"$<$<COMPILE_LANGUAGE:HIP>:SHELL:{" ".join(flags)}>"')]


@forward(Phase.ADD)
def add_defaults(script: Script, project: Project) -> None:
    for command in sites.choosings(script):
        architectures.choose_before(script, project, command)
    for command in sites.enablings(script):
        if project.context.support_dir is None and not script.is_installed:
            script.insert_after(command, _options(*dialect_flags()))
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
        for flags in (dialect_flags(), OPTIMISE):  # Release 0.1.0 wrote the latter.
            script.remove(*script.following(command, _options(*flags)))
    script.remove(*script.named(support_paths.PREPARE))
    script.remove(*(c for c in script.named("include") if support_paths.runs(c, support_paths.LANGUAGE)))
