"""Survey the files of a tree, and follow their includes to every file that matters."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from uuid import uuid4

from hipify.diagnostics import Diagnostic, HipifyError
from hipify.facts import BuildSources, IncludeRef, Survey, architecture_of
from hipify.include_graph import Configuration, Edge, IncludeGraph, Vertex
from hipify.project import build_scripts, disk, paths
from hipify.project.configurations import configurations
from hipify.project.discover import Entry, Listing, Unlisted
from hipify.project.ignores import GITIGNORE
from hipify.project.includes import Resolver, is_toolkit_header
from hipify.project.languages import Language, is_template, language_of, starts_like_header
from hipify.project.tasks import failure
from hipify.project.workers import Workers
from hipify.settings import Settings, follows_the_build

_SNIFFED_BYTES = 8192


class Surveyed(NamedTuple):
    """A survey that holds for as long as the file keeps its stamp."""

    stamp: str
    survey: Survey | None
    """None for a file with no extension that does not look like a header."""


class Include(NamedTuple):
    """An include that names a file of the project."""

    written: IncludeRef
    named: str
    """The file or link that it names."""
    file: str
    """The file that it reads."""


class Project:
    """The C++ and CMake files of a tree, and the files beyond it that they include."""

    def __init__(
        self,
        root: str,
        listing: Listing,
        settings: Settings,
        reverse: bool,
        workers: Workers,
        remembered: Mapping[str, Surveyed],
    ) -> None:
        self.code: dict[str, Survey] = {}
        self.builds: dict[str, Survey] = {}
        self.makefiles: list[Survey] = []
        """They are read only where there is no CMake file."""
        self.includes: dict[str, list[Include]] = {}
        self.beyond: dict[str, Entry] = {}
        """Included files that have no output."""
        self.surveyed: dict[str, Surveyed] = {}
        self.failures: dict[str, Diagnostic] = {}
        self.unlisted = Unlisted(root)
        self.given: dict[str, bytes] = {}
        """Content that stands in for a file's."""
        self._root = root
        self.settings = settings
        self._listing = listing
        self._reverse = reverse
        self._workers = workers
        self._remembered = remembered
        self._resolver = Resolver(root, listing, self.unlisted, settings.include_dirs)
        self._left_out: tuple[str, ...] = ()
        self._linked_from: dict[str, list[str]] = {}

    def explore(self, languages: Mapping[str, Language], left_out: tuple[str, ...] = ()) -> None:
        """Survey these files, and then whatever they include but for the folders `left_out`."""
        self._left_out = left_out
        for path, entry in self._listing.entries.items():
            if entry.target is not None:
                self._linked_from.setdefault(entry.target, []).append(paths.folder_of(path))
        self._survey({path: language for path, language in languages.items() if language == "cmake"})
        if follows_the_build(self.settings) and not self._reverse:
            self._state_architecture(languages)
        self._survey({path: language for path, language in languages.items() if language != "cmake"})
        self._resolver.add_build_dirs(folder for each in self.build_sources() for folder in each.include_dirs)
        pending = list(self.code)
        while pending:
            for path in pending:
                self.includes[path] = self._resolve_all(path)
            reached = {include.file for path in pending for include in self.includes[path]}
            pending = sorted(path for path in reached if path not in self.code)
            self._survey(dict.fromkeys(pending, "header"))

    def _state_architecture(self, languages: Mapping[str, Language]) -> None:
        """The surveys of C++ files depend on it, so those that were made for another are dropped."""
        if not self.builds:
            self.makefiles = list(self._survey_makefiles())
        facts = (fact for survey in (*self.builds.values(), *self.makefiles) for fact in survey.facts)
        earlier = (fact for _, survey in self._remembered.values() if survey for fact in survey.facts)
        value = architecture_of(facts, languages)
        if value != architecture_of(earlier, self._remembered):
            self._remembered = {}
        if value != self.settings.cuda_arch:
            self.settings = self.settings._replace(cuda_arch=value)

    def _survey_makefiles(self) -> Iterator[Survey]:
        for path, entry in self._listing.entries.items():
            if build_scripts.kind_of(path) != "make" or entry.link is not None:
                continue
            if not self._recall(path, "script"):
                # One that cannot be read is reported when it is copied.
                with suppress(OSError, HipifyError):
                    text = disk.read_source(os.path.join(self._root, entry.file))
                    facts = frozenset(build_scripts.architectures(text, path))
                    self.surveyed[path] = Surveyed(entry.stamp, Survey(facts=facts))
            if path in self.surveyed and (survey := self.surveyed[path].survey):
                yield survey

    def build_sources(self) -> list[BuildSources]:
        return [
            fact for survey in self.builds.values() for fact in survey.facts if isinstance(fact, BuildSources)
        ]

    def entry(self, path: str) -> Entry:
        return self._listing.entries.get(path) or self.beyond[path]

    def include_graph(self) -> IncludeGraph:
        edges = {
            path: tuple(
                Edge(each.name, file, each.is_conditional, each.is_skipped)
                for each, _, file in found
                if file != path
            )
            for path, found in self.includes.items()
        }
        by_file: Mapping[str, Configuration | None] = {}
        if self.settings.compile_commands:
            successors = {path: [edge.path for edge in found] for path, found in edges.items()}
            by_file = configurations(
                self._root, self.settings, successors, set(filter(self._lacks_a_header, edges))
            )
        # A file with no stamp may have changed unseen.
        files = {
            path: Vertex(self.entry(path).stamp or uuid4().hex, survey.names, edges[path], by_file.get(path))
            for path, survey in self.code.items()
        }
        backups = {path: entry.backup for path, entry in self._listing.entries.items() if entry.backup}
        return IncludeGraph(files, partial(_read, self._root, self.given, backups))

    def _lacks_a_header(self, path: str) -> bool:
        """It includes a file of the project that is not there, or that the build makes from a template."""
        found = {each.written for each in self.includes[path] if not is_template(each.file)}
        missing = (each for each in self.code[path].includes if each not in found and not each.is_skipped)
        return any(
            (each.quoted or "config" in each.name) and not is_toolkit_header(each.name) for each in missing
        )

    def _survey(self, languages: Mapping[str, Language]) -> None:
        stale = {path: language for path, language in languages.items() if not self._recall(path, language)}
        files = [(self.entry(path), language) for path, language in stale.items()]
        sizes = {entry.path: 0 if language == "bare" else entry.size for entry, language in files}
        surveys = self._workers.map(
            partial(_survey_file, self._root, self.settings, self._reverse), files, sizes, self.settings
        )
        for (path, language), found in zip(stale.items(), surveys, strict=True):
            if isinstance(found, Diagnostic):
                self.failures[path] = found
                self.surveyed[path] = Surveyed("", None if language == "bare" else Survey())
            else:
                self.surveyed[path] = Surveyed(self.entry(path).stamp, found)
        for path, language in languages.items():
            if survey := self.surveyed[path].survey:
                (self.builds if language == "cmake" else self.code)[path] = survey

    def _recall(self, path: str, language: Language) -> bool:
        known, stamp = self._remembered.get(path), self.entry(path).stamp
        if not (known and stamp and known.stamp == stamp and (known.survey or language == "bare")):
            return False
        self.surveyed[path] = known
        return True

    def _resolve_all(self, path: str) -> list[Include]:
        # A compiler that reads a file through a link looks beside the link.
        folders = (paths.folder_of(path), *self._linked_from.get(path, ()))
        found: dict[Include, None] = {}
        for written in dict.fromkeys(self.code[path].includes):
            for folder in folders:
                for named in self._resolver.resolve(written, folder):
                    file = self._resolver.through_links(named)
                    if (file != path or _names_itself(written, path)) and self._admit(file):
                        found[Include(written, named, file)] = None
        return list(found)

    def _admit(self, path: str) -> bool:
        """Whether an included path is a file to survey. One that only git ignores joins the tree."""
        if path in self.code:
            return True
        if paths.is_support(path) or path in self.builds or path.startswith(self._left_out):
            return False
        known = self._listing.entries.get(path) or self.beyond.get(path)
        if known and known.link is None:
            return True
        entry = self.unlisted.find(path)
        if entry is None:
            return False
        by = [self._listing.ignored.get(above) for above in (path, *paths.ancestors(path))]
        joins = known or (GITIGNORE in by and not paths.is_outside(path))
        (self._listing.entries if joins else self.beyond)[path] = entry
        return True


def _read(root: str, given: Mapping[str, bytes], backups: Mapping[str, str], path: str) -> bytes:
    return given[path] if path in given else disk.read_source(os.path.join(root, backups.get(path, path)))


def _names_itself(written: IncludeRef, path: str) -> bool:
    """A wrapper that seems to include itself means the library's header that it is named after."""
    return written.quoted and paths.name_of(written.name) == paths.name_of(path)


def languages_to_survey(entries: Sequence[Entry], selected: Callable[[str], bool]) -> dict[str, Language]:
    """The files that are C++ or CMake by their own name, or by that of a link to them."""
    files = {entry.path for entry in entries if entry.link is None}
    found: dict[str, Language] = {}
    for entry in sorted(entries, key=lambda entry: entry.link is not None):
        file, language = entry.target or entry.path, language_of(entry.path)
        if language in ("script", "other") or found.get(file, "bare") != "bare":
            continue
        if file in files and selected(file) and not paths.is_support(file):
            found[file] = language
    return found


def _survey_file(
    root: str, settings: Settings, reverse: bool, file: tuple[Entry, Language]
) -> Survey | Diagnostic | None:
    entry, language = file
    full = os.path.join(root, entry.file)
    try:
        if language == "bare":
            with open(full, "rb") as opened:
                if not starts_like_header(opened.read(_SNIFFED_BYTES)):
                    return None

        from hipify import engine

        if language == "cmake":
            return engine.survey_build(disk.read_source(full), entry.path, settings, reverse)
        return engine.survey(disk.read_source(full), entry.path, settings, reverse)
    except Exception as error:
        return failure(entry.path, error)
