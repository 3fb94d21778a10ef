"""The porting report for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hipify.diagnostics import printable
from hipify.report.porting import Cause, Port
from hipify.report.wording import counted, errors_by_switch, paragraph, percent, release
from hipify.tables.libraries import library

_FILES = 10
_EXAMPLES = 3
_NEWER_NAMES = 3


def as_text(port: Port, prefix: str, verbose: bool) -> str:
    """`prefix` goes before each path. Unless `verbose`, long lists are cut to their worst entries."""
    if not port.files and not port.causes:
        return "No CUDA was found: there is nothing to port.\n"
    sections = {
        "": _headline(port),
        "By library": _libraries(port),
        "By file, worst first": _files(port, prefix, verbose),
        "What needs a person, worst first": _causes(port.causes, prefix, verbose),
        "Opportunities": _causes(port.opportunities, prefix, verbose),
        "ROCm": _rocm(port),
    }
    blocks = ([title, *lines] for title, section in sections.items() if (lines := list(section)))
    return "\n\n".join("\n".join(filter(None, block)) for block in blocks) + "\n"


def oldest_rocm_reason(port: Port) -> str:
    names = [name for name, since in port.needs_newer if since == port.oldest_rocm]
    if not names:
        return "nothing here needs a newer one"
    rest = len(names) - _NEWER_NAMES
    return f"for {', '.join(names[:_NEWER_NAMES])}" + (f" and {rest} more" if rest > 0 else "")


def _headline(port: Port) -> Iterator[str]:
    automatic, uses = port.share
    if uses:
        yield f"{percent(automatic, uses)} of CUDA uses translate by themselves ({automatic:,} of {uses:,})."
    ready = sum(not file.needs_person for file in port.files)
    problems = (
        f"{counted(port.count_of('error'), 'error')} and {counted(port.count_of('warning'), 'warning')}"
    )
    yield f"Files that need no person: {ready:,} of {len(port.files):,}. Left to look at: {problems}."
    yield errors_by_switch(found for cause in port.causes for found in cause.diagnostics)


def _libraries(port: Port) -> Iterator[str]:
    rows = [
        (percent(*share), f"{share.uses:,}", f"{share.uses - share.automatic:,}", library(name).title)
        for name, share in port.libraries
    ]
    return _table(("automatic", "uses", "left", "library"), rows)


def _files(port: Port, prefix: str, verbose: bool) -> Iterator[str]:
    shown = port.files if verbose else port.files[:_FILES]
    rows = []
    for file in shown:
        counts = (file.share.uses, file.count_of("error"), file.count_of("warning"))
        rows.append(
            (percent(*file.share), *(f"{count:,}" for count in counts), printable(prefix + file.source))
        )
    yield from _table(("automatic", "uses", "errors", "warnings", "file"), rows)
    if len(shown) < len(port.files):
        yield f"  ... and {len(port.files) - len(shown):,} more (-v lists all)"


def _causes(causes: Sequence[Cause], prefix: str, verbose: bool) -> Iterator[str]:
    for cause in causes:
        extent = f"{counted(len(cause.diagnostics), 'place')} in {counted(cause.files, 'file')}"
        yield f"  {cause.severity}: {cause.title} [{cause.explanation.code}]: {extent}"
        yield paragraph(cause.explanation.remedy, 4, "Remedy: ")
        examples = [(found, 1) for found in cause.diagnostics] if verbose else cause.examples()[:_EXAMPLES]
        for found, count in examples:
            times = f" ({count:,} times)" if count > 1 else ""
            yield printable(f"    {prefix}{found.path}:{found.line}: {found.message}{times}")


def _rocm(port: Port) -> Iterator[str]:
    oldest = f"{release(port.oldest_rocm)}, {oldest_rocm_reason(port)}."
    if port.oldest_rocm > port.target:
        oldest += f" This scan is for {release(port.target)}; try --rocm {release(port.oldest_rocm)}."
    yield paragraph(oldest, 2, "Oldest that will do: ")
    yield paragraph(" ".join(port.amd_packages), 2, "AMD's packages:      ")
    yield paragraph(" ".join(port.debian_packages), 2, "Debian's packages:   ")


def _table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Numbers come first and align to the right, so that a long name disturbs no other row."""
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    for *numbers, name in [heading, *rows] if rows else []:
        yield "  " + "  ".join([*map(str.rjust, numbers, widths), name])
