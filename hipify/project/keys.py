"""Short names for everything that a file's translation depends on, to tell when it can be kept."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import lru_cache

import msgspec

from hipify.facts import BuildContext, FileContext
from hipify.project import disk
from hipify.project.tasks import Task
from hipify.settings import Settings, follows_the_build
from hipify.tables.files import ROOT as TABLES


def tool_files() -> list[str]:
    """The code and data of this installation."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    return sorted({*_files_below(package), *_files_below(TABLES)})


def run_key(root: str, settings: Settings, reverse: bool) -> str:
    """Differs for another tree, other settings or another hipify."""
    tool = [(status.st_size, status.st_mtime_ns) for status in map(os.stat, tool_files())]
    return disk.key_of(tool, root, settings, follows_the_build(settings), reverse)


def context_key(context: FileContext) -> tuple[object, ...]:
    values = context._replace(graph=None), context.graph and context.graph.digest(context.path)
    return *(_set_key(value) if isinstance(value, frozenset) else value for value in values[0]), values[1]


class TaskKeys:
    """The keys of the tasks of one plan."""

    def __init__(self) -> None:
        self._project = ""

    def of(self, task: Task) -> str:
        """Empty for a task whose file may have changed unseen."""
        if not task.entry.stamp and task.link is None:
            return ""
        context: object = None
        if isinstance(task.context, FileContext):
            context = context_key(task.context)
        elif task.context:
            self._project = self._project or _project_key(task.context)
            context = (self._project, task.context.support_dir)
        renamed = task.renamed and (_set_key(task.renamed.renamed), _set_key(task.renamed.kept))
        return disk.key_of(
            task.entry.path, task.entry.stamp, task.link, context, renamed, task.remarks, task.is_build_script
        )


def _project_key(context: BuildContext) -> str:
    facts = sorted(repr(msgspec.to_builtins(fact, order="deterministic")) for fact in context.facts)
    return disk.key_of(context.roles, context.renames, _set_key(context.included), facts)


@lru_cache(maxsize=256)
def _set_key(values: frozenset[object]) -> str:
    return disk.key_of(sorted(map(repr, values)))


def _files_below(folder: str) -> Iterator[str]:
    with os.scandir(folder) as children:
        for child in children:
            if child.name.startswith((".", "__pycache__")):
                continue
            if child.is_dir():
                yield from _files_below(child.path)
            else:
                yield child.path
