"""A header that is installed by name takes along the support headers that its translation includes.

Before (a.h): #include <cuda_runtime.h>
Before: install(FILES a.h DESTINATION include)
After: /hipify_support/hip_install.cmake
"""

import posixpath
from itertools import takewhile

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
    if not support_paths.are_usable(script, project) or facts.is_foreign(script.path):
        return
    if not facts.uses_gpu and not facts.used_libraries:
        return
    anchors = {}
    # In a function or macro, the path to the support files is not known.
    for command in script.named("install"):
        if (
            _has_headers(command)
            and _may_hold_cuda(script, project, command)
            and not sites.definition_around(command)
        ):
            values = command.line
            component = values[values.index("COMPONENT") :][:2] if "COMPONENT" in values else ()
            loops = [block for block in sites.blocks(command) if block.name in ("foreach", "while")]
            anchor = script.end_of(loops[-1]) if loops and "$" not in "".join(component) else command
            anchors[anchor.block, component] = anchor
    for (_, component), anchor in anchors.items():
        line = ("install", "SCRIPT", support_paths.path_of(script, project, _SCRIPT), *component)
        if not any(
            command.line == line and command.block == anchor.block for command in script.named("install")
        ):
            script.insert_after(anchor, [line])


def _may_hold_cuda(script: Script, project: Project, command: Command) -> bool:
    """False only if all that is installed is known to come from folders without CUDA."""
    if command.first == "TARGETS" or not script.is_directory_file:
        return True
    listing, with_cuda = sources.Listing(script), project.facts.folders.with_cuda
    for arg in takewhile(lambda arg: arg.text not in ("DESTINATION", "TYPE"), command.args[1:]):
        paths = [path.replace("**/", "") for path in listing.patterns([arg])]
        if not paths or any(
            "*" in posixpath.dirname(path) or posixpath.dirname(path) in with_cuda for path in paths
        ):
            return True
    return False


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
