"""Sum up a translation into the answer to "what would this port take?"."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hipify.diagnostics import SEVERITIES, Diagnostic, Severity
from hipify.facts import Role, Use
from hipify.project.results import FileResult
from hipify.settings import Settings, Version
from hipify.tables.diagnostics import Explanation, catalogue
from hipify.tables.headers import header_table
from hipify.tables.libraries import library
from hipify.tables.names import name_table

OLDEST_SUPPORTED = Settings().rocm
_OPPORTUNITIES = ("fast-atomic-possible", "own-rocm-option")


class Share(NamedTuple):
    """How many of some CUDA uses translate by themselves."""

    automatic: int = 0
    uses: int = 0


class ScannedFile(NamedTuple):
    source: str
    output: str | None
    status: str
    role: Role
    uses: tuple[Use, ...]
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def share(self) -> Share:
        return _share(self.uses)

    def count_of(self, severity: Severity) -> int:
        return sum(found.severity == severity for found in self.diagnostics)

    @property
    def needs_person(self) -> bool:
        return any(found.severity != "note" for found in self.diagnostics)


class Cause(NamedTuple):
    """The diagnostics that have one code and one severity."""

    severity: Severity
    explanation: Explanation
    diagnostics: list[Diagnostic]

    @property
    def title(self) -> str:
        return self.explanation.summary.rstrip(".")

    @property
    def files(self) -> int:
        return len({found.path for found in self.diagnostics})

    def examples(self) -> list[tuple[Diagnostic, int]]:
        """The first place of each message, and how often the message comes; the commonest first."""
        first = {found.message: found for found in reversed(self.diagnostics)}
        counts = Counter(found.message for found in self.diagnostics)
        return [(first[message], count) for message, count in counts.most_common()]


class Port(NamedTuple):
    """Every list has the worst or the largest first."""

    files: list[ScannedFile]
    """Those that change, use CUDA or have a diagnostic."""
    share: Share
    libraries: list[tuple[str, Share]]
    causes: list[Cause]
    opportunities: list[Cause]
    amd_packages: list[str]
    debian_packages: list[str]
    target: Version
    oldest_rocm: Version
    """The first release that has everything the project uses and that any release has."""
    needs_newer: list[tuple[str, Version]]
    """The CUDA names that make `oldest_rocm` newer than the oldest supported release."""

    def count_of(self, severity: Severity) -> int:
        return sum(len(cause.diagnostics) for cause in self.causes if cause.severity == severity)


def scanned(result: FileResult) -> ScannedFile:
    """An error that no name or header accounts for, such as one in inline PTX, counts as a use too."""
    errors = sum(found.severity == "error" for found in result.diagnostics)
    unnamed = errors - sum(use.times for use in result.uses if not use.hip)
    uses = (*result.uses, Use("", "", "other", unnamed)) if unnamed > 0 else result.uses
    if not errors:  # What has no translation is in a branch that HIP skips, or the user has accepted it.
        uses = tuple(use for use in uses if use.hip)
    return ScannedFile(result.source or "", result.output, result.status, result.role, uses)


def summarise(files: Iterable[ScannedFile], diagnostics: Iterable[Diagnostic], settings: Settings) -> Port:
    ordered = sorted(diagnostics)
    listed = _with_diagnostics(files, ordered)
    uses = [use for file in listed for use in file.uses]
    newer = _needing_newer(uses, settings)
    available = {use.library for use in uses if use.hip or use.cuda in newer}
    packages = [library(name, settings.roc) for name in (["runtime", *available] if listed else [])]
    return Port(
        files=listed,
        share=_share(uses),
        libraries=_by_library(uses),
        causes=_causes(found for found in ordered if found.severity != "note"),
        opportunities=_causes(found for found in ordered if found.code in _OPPORTUNITIES),
        amd_packages=sorted({name for needed in packages for name in needed.amd_packages}),
        debian_packages=sorted({name for needed in packages for name in needed.debian_packages}),
        target=settings.rocm,
        oldest_rocm=max(newer.values(), default=OLDEST_SUPPORTED),
        needs_newer=sorted(sorted(newer.items()), key=lambda need: need[1], reverse=True),
    )


def _with_diagnostics(files: Iterable[ScannedFile], diagnostics: Sequence[Diagnostic]) -> list[ScannedFile]:
    by_path = defaultdict(list)
    for found in diagnostics:
        by_path[found.path].append(found)
    every = (file._replace(diagnostics=tuple(by_path.get(file.source, ()))) for file in files)
    listed = [file for file in every if file.status == "translated" or file.uses or file.diagnostics]
    return sorted(listed, key=lambda file: (-file.count_of("error"), -file.count_of("warning"), file.source))


def _share(uses: Sequence[Use]) -> Share:
    return Share(sum(use.times for use in uses if use.hip), sum(use.times for use in uses))


def _by_library(uses: Iterable[Use]) -> list[tuple[str, Share]]:
    grouped = defaultdict(list)
    for use in uses:
        grouped[use.library].append(use)
    shares = ((name, _share(group)) for name, group in grouped.items())
    return sorted(shares, key=lambda entry: (-entry[1].uses, entry[0]))


def _causes(diagnostics: Iterable[Diagnostic]) -> list[Cause]:
    grouped: dict[tuple[str, Severity], list[Diagnostic]] = defaultdict(list)
    for found in diagnostics:
        grouped[found.code, found.severity].append(found)
    causes = [
        Cause(severity, catalogue().get(code) or Explanation(code, "", severity, code, "", ""), group)
        for (code, severity), group in sorted(grouped.items())
    ]
    return sorted(causes, key=lambda cause: (SEVERITIES.index(cause.severity), -len(cause.diagnostics)))


def _needing_newer(uses: Iterable[Use], settings: Settings) -> dict[str, Version]:
    """A name that a rule turned into something else does not wait for ROCm's own counterpart."""
    names, headers = name_table(settings), header_table(settings)
    newer = {}
    for cuda, hip in {(use.cuda, use.hip) for use in uses}:
        row = names.get(cuda.encode(errors="replace")) or headers.get(cuda)
        if row and row.hip and hip in ("", row.hip) and row.since and row.since > OLDEST_SUPPORTED:
            newer[cuda] = row.since
    return newer
