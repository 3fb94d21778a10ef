"""Translate files that are named one by one, with what their includes say about them."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

from hipify import engine
from hipify.compat.comments import with_renamed_comments
from hipify.compat.plain_text import rename_words
from hipify.compat.runtime_line import with_runtime_first
from hipify.diagnostics import Diagnostic
from hipify.facts import FileContext, IncludeRef, Role, Survey, Translation
from hipify.project import paths
from hipify.project.contexts import Contexts
from hipify.project.discover import Entry, Listing
from hipify.project.fragments import Fragments
from hipify.project.languages import language_of
from hipify.project.project import Project, Surveyed
from hipify.project.workers import Workers
from hipify.settings import Settings

# Users of the older tools have tuned their code to the wavefront, which those tools leave as it is.
DEFAULTS: dict[str, Any] = {"warp": "native"}
_GIVEN = "given"
# A build that makes one call for each of its modules shows the same files to many of them.
_survey = lru_cache(maxsize=1024)(engine.survey)


def is_code(path: str) -> bool:
    """A script or a build file is only text to rename in."""
    return language_of(path) not in ("cmake", "script") and not re.search(
        r"\.(?:txt|ya?ml|md)(?:\.in)?$", path
    )


class FileSet:
    """Paths are absolute. Output carries its support headers inline, since callers expect no more files."""

    def __init__(
        self,
        root: str,
        files: Mapping[str, bytes],
        settings: Settings,
        nearby: Collection[str] = (),
        libraries: Iterable[str] = (),
    ) -> None:
        """`nearby` are more files of the project, which are read only if they are included.

        The folders of `libraries` are never read.
        """
        self._root, self._settings = root, settings
        # These bytes may differ from the file's, so they are surveyed here and handed on as already known.
        known = {
            self._name(path): Surveyed(_GIVEN, _survey(data, self._name(path), settings))
            for path, data in files.items()
            if is_code(path)
        }
        entries = {name: Entry(name, 0, 0, _GIVEN) for name in (*map(self._name, nearby), *known)}
        self._project = Project(root, Listing(entries, [], {}, [], []), settings, False, Workers(), known)
        self._project.given = {self._name(path): data for path, data in files.items()}
        self._project.explore(
            dict.fromkeys(known, "source"), tuple(f"{self._name(each)}/" for each in libraries)
        )
        edges = {
            name: list(dict.fromkeys(include.file for include in found if include.file != name))
            for name, found in self._project.includes.items()
        }
        roles: dict[str, Role] = {
            name: "header" if language_of(name) == "header" else "source" for name in edges
        }
        contexts = Contexts(root, self._project, edges, roles, {}, False)
        self._fragments = Fragments(root, settings, self._project, contexts, edges, {})

    def survey(self, path: str) -> Survey:
        return self._project.code.get(self._name(path), Survey())

    def included(self, path: str) -> Iterable[tuple[IncludeRef, str]]:
        """The project's files that its includes name, or probably name."""
        for include in self._project.includes.get(self._name(path), ()):
            yield include.written, os.path.normpath(os.path.join(self._root, include.file))

    def translate(
        self, path: str, data: bytes, spellings: Mapping[str, str], *, repeat_runtime: bool
    ) -> Translation:
        """`spellings` are new names for some of its includes."""
        if not is_code(path):
            return Translation(rename_words(data, self._settings))
        context = self._context(path, spellings)
        translation = engine.translate(data, context, self._settings)
        output = with_renamed_comments(translation.data, self._settings)
        return translation._replace(
            data=output if context.fragment else with_runtime_first(data, output, repeat_runtime)
        )

    def diagnostics(self, path: str, data: bytes) -> tuple[Diagnostic, ...]:
        """What a translation would report."""
        return engine.translate(data, self._context(path, {}), self._settings).diagnostics

    def _context(self, path: str, spellings: Mapping[str, str]) -> FileContext:
        context = self._fragments.context(self._name(path))
        kept = {name: name for name in context.local_includes}
        return context._replace(local_includes=kept | dict(spellings))

    def _name(self, path: str) -> str:
        return paths.from_root(path, self._root)
