"""A condition or loop goes when the other rules have removed all that it held.

Before:
    if(FAST)
      add_compile_options(-arch=native)
    endif()
Removes: if(FAST)
"""

from hipify.cmake import Command, Phase, Project, Script, forward, reverse

_OPENER = {"endif": "if", "endforeach": "foreach"}


@forward(Phase.TIDY)
def remove_emptied(script: Script, project: Project) -> None:
    kept: list[Command] = []
    for command in script.commands:
        kept.append(command)
        if command.name not in _OPENER:
            continue
        start = len(kept) - 2
        while start > 0 and kept[start].name in ("else", "elseif"):
            start -= 1
        skeleton = kept[max(start, 0) :]
        is_empty = skeleton[0].name == _OPENER[command.name] and not any(part.frozen for part in skeleton)
        if is_empty and not script.emptied.isdisjoint(skeleton):
            script.remove(*skeleton)
            del kept[start:]


remove_emptied_back = reverse(Phase.TIDY)(remove_emptied.run)
