"""Tell headers from sources, by extension, content and the include graph."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from hipify.facts import BuildSources, DefinesMain, Role, Survey
from hipify.project.languages import generated_path, is_template, language_of


class BuildFacts:
    """What the CMake files say about single files."""

    def __init__(self, sources: Collection[BuildSources]) -> None:
        self._compiled = {path for each in sources for path in each.compiled}
        self._header_only = {path for each in sources for path in each.header_only}
        globs = [path for path in self._compiled if "*" in path or "?" in path]
        self._globs = "|".join(map(_glob_pattern, sorted(globs)))

    def compiles(self, path: str) -> bool:
        return path in self._compiled or bool(self._globs and re.fullmatch(self._globs, path))

    def marks_header_only(self, path: str) -> bool:
        return path in self._header_only


def code_role(path: str, survey: Survey, includers: Sequence[str], build: BuildFacts) -> tuple[Role, str]:
    """The role of a C++ file, and the reason for it."""
    if build.marks_header_only(path):
        return "header", "CMake marks it HEADER_FILE_ONLY"
    language = language_of(path)
    included = _included_by(includers)
    if language == "source":
        return _source_role(path, survey, included, build)
    if not included and DefinesMain() in survey.facts and build.compiles(path):
        return "source", "CMake compiles it, and it defines main"
    if language == "header":
        if is_template(path):
            return "header", f"the template of the generated header {generated_path(path)}"
        return "header", "a header's extension"
    return "header", included or "it starts like a header"


def _source_role(path: str, survey: Survey, included: str, build: BuildFacts) -> tuple[Role, str]:
    if not included:
        return "source", "a source's extension, and nothing includes it"
    if build.compiles(path):
        return "source", f"{included}, but CMake compiles it too"
    if DefinesMain() in survey.facts:
        return "source", f"{included}, but it defines main"
    return "header", f"{included}, and no CMake target compiles it"


def role_by_name(path: str, is_build: bool) -> tuple[Role, str]:
    """The role of a link, or of a file that was not surveyed as C++."""
    language = language_of(path)
    if is_build or language == "cmake":
        return "build", "a CMake file"
    if language == "source" or language == "header":
        return language, f"a {language}'s extension"
    return "other", "not C++ or CMake, and nothing includes it"


def _included_by(includers: Sequence[str]) -> str:
    if not includers:
        return ""
    return f"included by {min(includers)}" + (f" and {len(includers) - 1} more" if includers[1:] else "")


def _glob_pattern(glob: str) -> str:
    wildcards = {"**/": "(?:.*/)?", "*": "[^/]*", "?": "[^/]"}
    pieces = re.split(r"(\*\*/|\*|\?|\[\w[\w]*\])", re.sub(r"\*\*+(?!/)", "*", glob))
    return "".join(
        wildcards.get(piece, piece) if index % 2 else re.escape(piece) for index, piece in enumerate(pieces)
    )
