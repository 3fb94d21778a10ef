"""A condition that chose between flags for nvcc goes when all its branches have come to say the same.

Before:
    if(NEW_GPU)
      add_compile_options(-arch=sm_90 -w)
    else()
      add_compile_options(-arch=sm_70 -w)
    endif()
Removes: if(NEW_GPU)
"""

from hipify.cmake import Command, Phase, Project, Script, forward
from hipify.cmake.syntax import BRANCHES, OPENERS


@forward(Phase.TIDY)
def keep_one(script: Script, project: Project) -> None:
    for opener in reversed(script.named("if")):
        start, end = script.position(opener), script.position(script.end_of(opener))
        whole = script.commands[start : end + 1]
        heads = [opener, *(c for c in whole if c.name in BRANCHES and c.block is opener.block)]
        if heads[-1].name != "else" or any(
            c.frozen or c.name in OPENERS or "CMAKE_MATCH_" in c.text for c in whole[1:]
        ):
            continue
        first, *others = ([c for c in whole if c.block is head] for head in heads)
        is_ours = any(c.is_edited for c in whole if c not in heads) or not script.emptied.isdisjoint(heads)
        if first and is_ours and all(_lines(branch) == _lines(first) for branch in others):
            for command in first:
                command.lead = (
                    command.lead.replace(command.indent, opener.indent) if command.indent else command.lead
                )
            script.remove(*(command for command in whole if command not in first))
            script.settle()


def _lines(branch: list[Command]) -> list[tuple[str, ...]]:
    return [command.line for command in branch]
