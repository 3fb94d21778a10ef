"""`aux_source_directory` collects `.cu` files and not `.hip` files, so with `--rename` a glob adds those.

Before (src/a.cu, rename = true):
Before: aux_source_directory(src SOURCES)
After: file(GLOB _hip_sources "src/*.hip")
"""

from hipify.cmake import Command, Line, Phase, Project, Script, forward, reverse


def _collectors(script: Script) -> list[Command]:
    return [command for command in script.named("aux_source_directory") if len(command.args) == 2]


def _additions(collector: Command) -> list[Line]:
    folder, variable = collector.values
    return [
        ("file", "GLOB", "_hip_sources", f'"{folder}/*.hip"'),
        ("list", "APPEND", variable, "${_hip_sources}"),
    ]


@forward(Phase.FILES)
def add_globs(script: Script, project: Project) -> None:
    for collector in _collectors(script) if project.context.renames else ():
        script.insert_after(collector, _additions(collector))


@reverse(Phase.UNDO)
def remove_globs(script: Script, project: Project) -> None:
    for collector in _collectors(script):
        following = [script.neighbour(collector, step) for step in (1, 2)]
        if [command and command.line for command in following] == _additions(collector):
            script.remove(*filter(None, following))
