"""Find the package where the CUDA build needed none, having bare names and fixed paths.

Before: include_directories(/usr/local/cuda/include)
After: find_package(hip QUIET)
"""

from hipify.cmake import Line, Phase, Project, Script, contexts, forward, sites, tables, tokens
from hipify.cmake.facts import folders_above
from hipify.cmake.variables import assignment

_TAKE_FOLDERS = ("_directories", "_options", "_libraries", "_path", "_library")


@forward(Phase.COMPLETE)
def name_folders(script: Script, project: Project) -> None:
    """Restate the toolkit's folders with the variables of CUDAToolkit."""
    aliases = tables.names_of_kind("toolkit")
    aliases = {name: alias for name, alias in aliases.items() if name not in project.facts.assigned}
    for command in script:
        if not any("cuda" in arg.text.lower() for arg in command.args):
            continue
        before = command.line
        tokens.rename_variables(command, aliases.get)
        if command.name.endswith(_TAKE_FOLDERS) or assignment(command):
            tokens.replace_paths(command, contexts.with_toolkit_variable)
        if command.line != before and not command.name.startswith(("message", "find_", "if", "elseif")):
            script.needs_toolkit.append(command)


@forward(Phase.LIBRARIES)
def find_toolkit(script: Script, project: Project) -> None:
    facts = project.facts
    if script.is_directory_file and facts.requiring_folders.intersection(folders_above(script.path)[1:]):
        return
    found = sites.Earlier(script, sites.toolkit_finds(script))
    enabled = sites.Earlier(script, [c for c in sites.enablings(script) if sites.names_language(c, "CUDA")])
    present = set(script.commands)
    for command in sorted(present.intersection(script.needs_toolkit), key=script.position):
        if found.before(command):
            continue
        enabling = enabled.before(command)
        # Where an option may have turned the GPU off, a missing ROCm is no error yet.
        line: Line = ("find_package", "CUDAToolkit", "REQUIRED" if enabling or facts.always_on else "QUIET")
        if enabling:
            script.insert_after(enabling, [line])
        else:
            script.insert_before(command, [line])
        found.add(enabling or command)
