"""A condition or loop goes when the other rules have removed all that it held."""

from __future__ import annotations

from hipify.cmake.project import Project
from hipify.cmake.script import Script
from hipify.cmake.syntax import Command

_OPENER = {"endif": "if", "endforeach": "foreach"}


def forward(script: Script, project: Project) -> None:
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


reverse = forward
