"""The definitions that change what CUDA's headers do become those that change HIP's.

Before: add_compile_definitions(CUDA_API_PER_THREAD_DEFAULT_STREAM)
After: add_compile_definitions(HIP_API_PER_THREAD_DEFAULT_STREAM)
"""

from hipify.cmake import Argument, Command, Phase, Project, Script, forward, reverse
from hipify.cmake.variables import assignment, properties
from hipify.tables.macros import rename_switches


@forward(Phase.RENAME)
def rename(script: Script, project: Project) -> None:
    for command in script:
        for arg in _may_reach_a_compiler(command):
            arg.text = rename_switches(arg.text, script.reverse)


rename_back = reverse(Phase.RENAME)(rename.run)


def _may_reach_a_compiler(command: Command) -> list[Argument]:
    """An option or a variable of the same name is the project's own, and keeps it."""
    if command.name.endswith(("_definitions", "_compile_options")):
        return command.args
    found = assignment(command)
    return found.values if found else [arg for each in properties(command) for arg in each.values]
