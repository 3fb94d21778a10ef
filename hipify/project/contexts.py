"""Work out what the project says about each file, for the engine."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from functools import cache

from hipify import graphs
from hipify.facts import (
    BuildContext,
    DeviceCode,
    FileContext,
    HostSources,
    Role,
    SourceFolders,
    Survey,
    UsesLibrary,
)
from hipify.project import paths
from hipify.project.includes import is_toolkit_header
from hipify.project.languages import DEVICE_SUFFIXES, generated_path
from hipify.project.layout import respell
from hipify.project.project import Project
from hipify.project.tasks import Remark
from hipify.tables.headers import without_vendor_prefix

_DEVICE_LIBRARY_FOLDERS = ("thrust/", "cub/", "hipcub/")


class Contexts:
    """The contexts, all but the place of the support folder and what fragments need."""

    def __init__(
        self,
        root: str,
        project: Project,
        edges: graphs.Edges,
        roles: Mapping[str, Role],
        renames: Mapping[str, str],
        reverse: bool,
    ) -> None:
        self._root = root
        self._project = project
        self._edges = edges
        self._roles = roles
        self._renames = renames
        self._reverse = reverse
        surveys = (*project.code.values(), *project.builds.values(), *project.makefiles)
        self._graph = project.include_graph()
        self._project_wide = frozenset(
            fact for survey in surveys for fact in survey.facts if fact.is_project_wide
        )
        facts = {path: survey.facts - self._project_wide for path, survey in project.code.items()}
        self._facts = graphs.Spread(self._graph.edges, facts)
        self._with_project_wide = cache(self._project_wide.union)

    def of_code(self, path: str) -> FileContext:
        spellings: dict[str, str] = {}
        for written, named, _ in self._project.includes[path]:
            output = self._renames.get(named) or _as_included(written.name, named)
            if written.name[:1] == "/" or written.name[1:2] == ":":
                spellings[written.name] = paths.relative(output, paths.folder_of(path))
            spellings.setdefault(written.name, respell(written.name, output))
        return FileContext(
            path,
            self._roles.get(path, "header"),
            self._reverse,
            spellings,
            original_path=os.path.join(self._root, path).replace(os.sep, "/"),
            facts=self._with_project_wide(self._facts.around(path)),
            graph=self._graph,
        )

    def of_builds(self, vendored: Mapping[str, str]) -> BuildContext:
        """What all CMake files share."""
        included = frozenset(file for files in self._edges.values() for file in files if file in self._roles)
        facts = self._project_wide.union(*(survey.facts for survey in self._project.builds.values()))
        for_gpu = (
            path
            for path, survey in self._project.code.items()
            if _uses_toolkit(survey) or DeviceCode() in survey.facts
        )
        with_cuda = frozenset(folder for path in for_gpu for folder in paths.ancestors(path))
        facts |= {SourceFolders(with_cuda, frozenset(vendored.items()))}
        return BuildContext(
            "", self._reverse, self._roles, self._renames, included, facts=facts | {self.host_sources()}
        )

    def remarks(self, path: str) -> Iterator[Remark]:
        """What is wrong with the includes of a file in a tree."""
        for written, named, file in self._project.includes[path]:
            if (right := respell(written.name, _as_included(written.name, named))) != written.name:
                yield Remark(written.name, "include-respelled", f"the file is found as {right}")
            if file in self._project.beyond and not self._reverse and _uses_toolkit(self._project.code[file]):
                message = f"{file} uses CUDA, but is ignored or outside the tree, so it is not translated"
                yield Remark(written.name, "include-not-translated", message)

    def host_sources(self) -> HostSources:
        own = {path: self._host_needs(path) for path in self._edges}
        read_by_hosts = {
            path: [each.file for each in found if each.file != path and not each.written.is_for_nvcc]
            for path, found in self._project.includes.items()
        }
        needs = graphs.Spread(read_by_hosts, own)
        sources = (path for path in self._edges if self._roles.get(path) == "source")
        hosts = {path: needs.below(path) for path in sources if not path.lower().endswith(DEVICE_SUFFIXES)}
        thrust = frozenset(path for path, needed in hosts.items() if "thrust" in needed)
        return HostSources(frozenset(path for path, needed in hosts.items() if needed), thrust)

    def _host_needs(self, path: str) -> list[str]:
        survey = self._project.code[path]
        local = {include.written for include in self._project.includes[path]}
        foreign = [each.name for each in survey.includes if each not in local and not each.is_for_nvcc]
        if any(without_vendor_prefix(name).startswith(_DEVICE_LIBRARY_FOLDERS) for name in foreign):
            return ["thrust"]
        return ["runtime"] if _uses_a_library(survey) or any(map(is_toolkit_header, foreign)) else []


def _as_included(name: str, file: str) -> str:
    """An include can name a template, or what is made from it."""
    return file if name.lower().endswith(paths.name_of(file).lower()) else generated_path(file)


def _uses_a_library(survey: Survey) -> bool:
    return any(isinstance(fact, UsesLibrary) for fact in survey.facts)


def _uses_toolkit(survey: Survey) -> bool:
    return _uses_a_library(survey) or any(is_toolkit_header(include.name) for include in survey.includes)
