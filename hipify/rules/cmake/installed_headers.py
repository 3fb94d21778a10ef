"""A header that is installed by name takes along the support headers that its translation includes.

Before (a.h): #include <cuda_runtime.h>
Before: install(FILES a.h DESTINATION include)
After: /hipify_support/hip_install.cmake
"""

from hipify.cmake import (
    Command,
    Phase,
    Project,
    Script,
    forward,
    reverse,
    sites,
    sources,
    support_paths,
    tokens,
)

_SCRIPT = "hip_install.cmake"


@forward(Phase.ADD)
def install_support(script: Script, project: Project) -> None:
    facts = project.facts
    if script.is_installed or project.context.support_dir is None:
        return
    if not facts.uses_gpu and not facts.used_libraries:
        return
    last_of_block = {command.block: command for command in script.named("install") if _has_headers(command)}
    for command in last_of_block.values():
        # In a function or macro, the path to the support files is not known.
        if not sites.definition_around(command):
            values = [arg.text for arg in command.args]
            component = values[values.index("COMPONENT") :][:2] if "COMPONENT" in values else []
            path = support_paths.path_of(script, project, _SCRIPT)
            script.insert_after(command, [("install", "SCRIPT", path, *component)])


def _has_headers(command: Command) -> bool:
    """A whole `include` folder needs nothing, because it holds its own support folder."""
    values = command.values
    if command.first == "TARGETS":
        return "PUBLIC_HEADER" in values or "FILE_SET" in values
    if command.first not in ("FILES", "DIRECTORY") or len(values) < 2:
        return False
    if (
        command.first == "DIRECTORY"
        and "include" in tokens.names(values[1])
        and "FILES_MATCHING" not in values
    ):
        return False
    return any(sources.has_header_extension(value) or "include" in value.lower() for value in values)


@reverse(Phase.UNDO)
def remove_script(script: Script, project: Project) -> None:
    script.remove(*(command for command in script.named("install") if support_paths.runs(command, _SCRIPT)))
