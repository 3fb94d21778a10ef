"""Decide what becomes of each file of a tree. Nothing is written."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from hipify import graphs
from hipify.diagnostics import Diagnostic, HipifyError
from hipify.facts import HostSources, Need, Role, Sees, survey_from_json
from hipify.project import disk, layout, paths, roles, vendored
from hipify.project.build_scripts import kind_of
from hipify.project.contexts import Contexts
from hipify.project.discover import Listing, entry_of
from hipify.project.fragments import Fragments
from hipify.project.ignores import selection
from hipify.project.inputs import list_input
from hipify.project.languages import Language, language_of
from hipify.project.project import Project, Surveyed, languages_to_survey
from hipify.project.references import renamed_names
from hipify.project.tasks import FileResult, Task
from hipify.project.workers import Workers
from hipify.settings import Settings


class Findings(NamedTuple):
    """What planning read from the files. The next plan with the same settings can start from it."""

    surveys: Mapping[str, Surveyed] = {}
    fragment_needs: Mapping[str, frozenset[Need]] = {}

    def as_json(self) -> object:
        return msgspec.to_builtins(tuple(self))

    @classmethod
    def from_json(cls, value: Any) -> Findings:
        """Raises ValueError or TypeError for anything but what `as_json` gave."""
        from hipify import engine

        engine.load_rules()  # They declare most classes of fact.
        surveys, needs = value
        return cls(
            {
                path: Surveyed(stamp, found and survey_from_json(found))
                for path, (stamp, found) in surveys.items()
            },
            msgspec.convert(needs, dict[str, frozenset[Need]]),
        )


class Plan(NamedTuple):
    """Paths are those of the input, relative to `root`."""

    root: str
    settings: Settings
    reverse: bool
    tasks: list[Task]
    roles: Mapping[str, Role]
    reasons: Mapping[str, str]
    includes: graphs.Edges
    folders: list[str]
    """The folders with nothing in them."""
    dropped: list[str]
    """The support files, which a reverse translation has no use for."""
    unreadable: list[str]
    listing: Listing
    diagnostics: list[Diagnostic]
    findings: Findings
    searched: list[str]
    """Every folder in which a new file would join the tree."""
    unlisted: Mapping[str, str | None]
    """The stamps of the other files that includes led to. None for one that was missing."""
    host_sources: Callable[[], HostSources]

    def read(self, source: str) -> bytes:
        full = os.path.join(self.root, source)
        with disk.explained("read", full):
            return disk.read_whole(full)

    def content(self, result: FileResult) -> bytes:
        """The bytes of an output file, a copy included. For a link, what it says."""
        if result.link is not None:
            return os.fsencode(result.link)
        return self.read(result.source) if result.data is None and result.source else result.data or b""


def make_plan(
    source: str | os.PathLike[str],
    settings: Settings,
    *,
    reverse: bool = False,
    leave_out: Collection[str] = (),
    workers: Workers | None = None,
    known: Findings | None = None,
    listing: Listing | None = None,
) -> Plan:
    """Plan a folder, or one file with its support inline. `leave_out` names folders that are no input."""
    source = os.fspath(source)
    with disk.explained("read", source):
        status = os.stat(source)
    if stat.S_ISDIR(status.st_mode):
        root = os.path.realpath(source)
        listing = listing or list_input(root, leave_out)
    elif stat.S_ISREG(status.st_mode):
        root, name = os.path.realpath(os.path.dirname(source)), os.path.basename(source)
        listing = listing or Listing({name: entry_of(name, status)}, [], {}, [], [])
    else:
        raise HipifyError(f"{source} is neither a file nor a folder; give - to read standard input")
    planner = _Planner(root, listing, settings, reverse, stat.S_ISDIR(status.st_mode))
    return planner.plan(workers or Workers(), known or Findings())


class _Planner:
    def __init__(self, root: str, listing: Listing, settings: Settings, reverse: bool, is_tree: bool) -> None:
        self.root = root
        self.listing = listing
        self.diagnostics = list(listing.diagnostics)
        self.settings = settings
        self.reverse = reverse
        self.is_tree = is_tree
        self.vendored = {} if reverse else vendored.vendored_folders(listing.entries)
        left_alone = (*self.vendored.values(), *vendored.portable_copies(listing.entries))
        self.copies = copies = tuple(f"{folder}/" for folder in left_alone)
        chosen = selection(settings) if is_tree else lambda path: True
        self.selected: Callable[[str], bool] = lambda path: chosen(path) and not path.startswith(copies)
        self.roles: dict[str, Role] = {}
        self.reasons: dict[str, str] = {}

    def plan(self, workers: Workers, known: Findings) -> Plan:
        listing = self.listing
        dropped = [
            path for path in listing.entries if self.reverse and self.is_tree and paths.is_support(path)
        ]
        for path in dropped:
            del listing.entries[path]
        project = Project(self.root, listing, self.settings, self.reverse, workers, known.surveys)
        project.explore(self._languages(), self.copies)
        self.diagnostics += vendored.reports(self.vendored, bool(project.builds))
        self.settings = project.settings
        edges = {
            path: list(dict.fromkeys(include.file for include in found if include.file != path))
            for path, found in project.includes.items()
        }
        self._assign_roles(project, edges)
        renames = self._renames()
        contexts = Contexts(self.root, project, edges, self.roles, renames, self.reverse)
        fragments = Fragments(self.root, self.settings, project, contexts, edges, known.fragment_needs)
        tasks = list(self._tasks(project, contexts, fragments, renames))
        return Plan(
            self.root,
            self.settings,
            self.reverse,
            tasks,
            self.roles,
            self.reasons,
            edges,
            self._empty_folders(),
            dropped,
            listing.unreadable,
            listing,
            [found for found in self.diagnostics if found.code not in self.settings.ignore],
            Findings(project.surveyed, fragments.by_key),
            ["", *sorted(listing.folders)],
            project.unlisted.stamps(),
            contexts.host_sources,
        )

    def _languages(self) -> dict[str, Language]:
        if self.is_tree:
            return languages_to_survey(list(self.listing.entries.values()), self.selected)
        return {path: "cmake" if language_of(path) == "cmake" else "source" for path in self.listing.entries}

    def _assign_roles(self, project: Project, edges: graphs.Edges) -> None:
        entries, includers = self.listing.entries, graphs.inverted(edges)
        build = roles.BuildFacts(project.build_sources())
        for path in sorted(entries):
            if path not in project.code:
                found = roles.role_by_name(path, path in project.builds)
            elif self.is_tree or language_of(path) in ("source", "header"):
                found = roles.code_role(path, project.code[path], includers[path], build)
            else:
                found = "source", "it was named alone"
            self.roles[path], self.reasons[path] = found

    def _renames(self) -> dict[str, str]:
        if not self.settings.rename:
            return {}
        listing = self.listing
        candidates = [
            path
            for path, entry in sorted(listing.entries.items())
            if self.selected(path) and (entry.link is None or entry.target is not None)
        ]
        existing = (*listing.entries, *listing.folders, *listing.ignored)
        renames, collisions = layout.plan_renames(candidates, existing, self.reverse)
        self.diagnostics.extend(collisions)
        return renames

    def _tasks(
        self, project: Project, contexts: Contexts, fragments: Fragments, renames: Mapping[str, str]
    ) -> Iterator[Task]:
        entries = self.listing.entries
        support = layout.SupportFolders(entries.values())
        shared = contexts.of_builds(self.vendored) if project.builds else None
        renamed = renamed_names(entries, renames, self.reverse) if renames and self.is_tree else None
        has_cuda = any(Sees("runtime") in survey.facts for survey in project.code.values())
        for path, role in self.roles.items():
            task = Task(
                entries[path], renames.get(path, path), role, link=layout.link_text(entries[path], renames)
            )
            if task.link is not None or not self.selected(path):
                yield task
                continue
            task = task._replace(failure=project.failures.get(path))
            folder = support.of(path, role == "header") if self.is_tree else None
            support_dir = folder and paths.relative(folder, paths.folder_of(path))
            if path in project.code:
                context = fragments.context(path)._replace(support_dir=support_dir)
                remarks = tuple(contexts.remarks(path)) if self.is_tree else ()
                yield task._replace(context=context, support_folder=folder, renamed=renamed, remarks=remarks)
            elif shared and path in project.builds:
                yield task._replace(
                    context=shared._replace(path=path, support_dir=support_dir), support_folder=folder
                )
            else:
                yield task._replace(
                    renamed=renamed if language_of(path) == "script" else None,
                    is_build_script=has_cuda and not self.reverse and bool(kind_of(path)),
                )

    def _empty_folders(self) -> list[str]:
        used = {paths.folder_of(path) for path in (*self.listing.entries, *self.listing.folders)}
        return sorted(
            folder for folder in self.listing.folders if folder not in used and not paths.is_support(folder)
        )
