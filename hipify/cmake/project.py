"""What the rules know beyond their own file: the survey of every CMake file, and the settings."""

import posixpath
from functools import cached_property, lru_cache

from hipify.cmake import tables
from hipify.facts import BuildContext
from hipify.settings import Settings

ROOT = "CMakeLists.txt"
# The ends that a variable's value can flow to.
FLAG_LIST, FLAG_STRING, LINK_LINE, SEARCH = "<list>", "<string>", "<link>", "<search>"
OPTIONS = "<options>"
"""The flag lists that go to a target as they are, where `SHELL:` is understood."""


class Facts:
    """Tags, indexed. `facts.py` says what each one means."""

    def __init__(self, tags: frozenset[str]) -> None:
        self._tags = tags
        self._by_kind: dict[str, list[str]] = {}
        for tag in tags:
            kind, _, rest = tag.partition(":")
            self._by_kind.setdefault(kind, []).append(rest)
        self._reached: dict[str, set[str]] = {}

    def has(self, *parts: str) -> bool:
        return ":".join(parts) in self._tags

    def all(self, kind: str) -> list[str]:
        return self._by_kind.get(kind, [])

    def reaches(self, variable: str, end: str) -> bool:
        if end not in self._reached:
            self._reached[end] = reached = {end}
            pending = [end]
            while pending:
                new = self._sources.get(pending.pop(), set()) - reached
                reached |= new
                pending += new
        return variable in self._reached[end]

    def is_compiler(self, variable: str) -> bool:
        return self.has("compiler", variable)

    def is_linked(self, library: str, variable: str) -> bool:
        """Whether a library's bare name, held in `variable` if any, means the toolkit's on a link line."""
        return not self.has("target", library) and (not variable or self.reaches(variable, LINK_LINE))

    def implied_by(self, library: str) -> list[tables.Package]:
        """The other libraries that the target of one of CUDA's links, as far as the sources use them."""
        package = tables.package_of_library(library)
        names = package.implies.split(",") if package else []
        used = (name for name in names if self.has("project:library", name.lower()))
        return list(filter(None, map(tables.package_of_library, used)))

    @cached_property
    def _sources(self) -> dict[str, set[str]]:
        sources: dict[str, set[str]] = {}
        for flow in self.all("flow"):
            source, _, destination = flow.partition(":")
            sources.setdefault(destination, set()).add(source)
        return sources

    @cached_property
    def enabling_files(self) -> set[str]:
        legacy = (
            [*self.all("legacy-enables"), *self.all("legacy-targets")] if self.all("legacy-targets") else []
        )
        return {*self.all("enables"), *legacy}

    @cached_property
    def always_on(self) -> bool:
        """No option turns the GPU off."""
        return self.has("always-on")

    @cached_property
    def uses_gpu(self) -> bool:
        return bool(self.enabling_files or self.has("finds"))

    @cached_property
    def needs_support(self) -> bool:
        """Whether something has to be settled when the project is configured."""
        optional = not self.always_on
        if self.has("stray-include") or (optional and self.has("toolkit-include")):
            return True
        return bool(self.enabling_files) and (
            self.has("computed")
            or (optional and (self.has("unconditional-cu") or bool(self.all("host-runtime"))))
            or (self.has("separable") and self.has("hides-link-options"))
            or (self.has("root") and ROOT not in self.enabling_files)
        )

    @cached_property
    def libraries_by_folder(self) -> dict[str | None, set[str]]:
        """ROCm's libraries that are linked in and below each folder. None is for included files."""
        uses = [use.split(":", 1) for use in self.all("library")]
        for library, path in list(uses):
            uses += ([tables.library_of_target(package.cuda), path] for package in self.implied_by(library))
        for use in self.all("bare"):
            library, variable, path = use.split(":", 2)
            if self.is_linked(library, variable):
                uses.append([library, path])
        found: dict[str | None, set[str]] = {}
        for library, path in uses:
            if package := tables.package_of_library(library):
                for folder in folders_above(path) if path.lower().endswith(ROOT.lower()) else (None, ""):
                    found.setdefault(folder, set()).add(package.library)
        return found


def folders_above(path: str) -> list[str]:
    folders = [posixpath.dirname(path)]
    while (parent := posixpath.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    return folders


@lru_cache(maxsize=2)
def _indexed(tags: frozenset[str]) -> Facts:
    return Facts(tags)


class Project:
    def __init__(self, context: BuildContext, settings: Settings) -> None:
        self.context, self.settings = context, settings
        self.facts = _indexed(context.tags)

    @property
    def is_settled_later(self) -> bool:
        """The support files do the work, so the text need not."""
        wanted = self.facts.has("support-included") if self.context.reverse else self.facts.needs_support
        return wanted and (self.context.reverse or self.context.support_dir is not None)

    @property
    def needed_standard(self) -> str:
        """HIP's headers need C++11. hipCUB and rocThrust need C++14, and C++17 from ROCm 7 on."""
        libraries = (self.facts.has("project:library", name) for name in ("cub", "thrust"))
        if not self.facts.all("host-thrust") and not any(libraries):
            return "11"
        return "14" if self.settings.rocm < (7, 0) else "17"

    def stated(self, template: str) -> str:
        """Fill in the CUDA version and architecture that the translation stands for."""
        major, minor = self.settings.cuda_version
        values = {"major": major, "minor": minor, "architecture": self.settings.cuda_arch // 10}
        for name, value in values.items():
            template = template.replace(f"{{{name}}}", str(value))
        return template
