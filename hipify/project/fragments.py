"""Files that are included inside braces cannot include headers, so their includers do it for them."""

from __future__ import annotations

from collections.abc import Mapping

from hipify import graphs
from hipify.facts import FileContext, Need
from hipify.project import disk
from hipify.project.contexts import Contexts
from hipify.project.keys import context_key
from hipify.project.project import Project
from hipify.project.tasks import Task, perform
from hipify.settings import Settings


class Fragments:
    """Translates each fragment once ahead of the rest, innermost first, to learn what it needs."""

    def __init__(
        self,
        root: str,
        settings: Settings,
        project: Project,
        contexts: Contexts,
        edges: graphs.Edges,
        remembered: Mapping[str, frozenset[Need]],
    ) -> None:
        self.by_key: dict[str, frozenset[Need]] = {}
        self._contexts = contexts
        self._edges = edges
        self._needs: dict[str, frozenset[Need]] = {}
        nested = [
            found.file
            for all_found in project.includes.values()
            for found in all_found
            if found.written.nested
        ]
        for path in graphs.reachable(edges, nested):
            entry, context = project.entry(path), self.context(path)._replace(fragment=True)
            key = disk.key_of(entry.stamp, context_key(context))
            needs = remembered.get(key)
            if needs is None:
                needs = perform(root, settings, Task(entry, path, context.role, context)).translation.needs
            if entry.stamp:
                self.by_key[key] = needs
            self._needs[path] = needs | context.inherited

    def context(self, path: str) -> FileContext:
        context = self._contexts.of_code(path)
        if not self._needs:
            return context
        inherited = frozenset[Need]().union(*(self._needs.get(file, ()) for file in self._edges[path]))
        # One that is also compiled by itself keeps its includes. Their guards make them harmless in braces.
        return context._replace(
            fragment=path in self._needs and context.role != "source", inherited=inherited
        )
