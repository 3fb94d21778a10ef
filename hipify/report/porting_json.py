"""The porting report for a program: the object that every command prints, with a `summary`."""

from __future__ import annotations

from collections.abc import Iterable

from hipify.diagnostics import Diagnostic
from hipify.report import formats
from hipify.report.porting import Cause, Port
from hipify.report.wording import release


def as_json(port: Port, files: Iterable[formats.FileRow], diagnostics: Iterable[Diagnostic]) -> str:
    summary = {
        **port.share._asdict(),
        "libraries": [{"library": name, **share._asdict()} for name, share in port.libraries],
        "files": [
            {
                "path": file.source,
                **file.share._asdict(),
                "errors": file.count_of("error"),
                "warnings": file.count_of("warning"),
            }
            for file in port.files
        ],
        "causes": list(map(_cause, port.causes)),
        "opportunities": list(map(_cause, port.opportunities)),
        "packages": {"amd": port.amd_packages, "debian": port.debian_packages},
        "oldest_rocm": release(port.oldest_rocm),
        "needs_newer_rocm": {name: release(since) for name, since in port.needs_newer},
    }
    return formats.dump_json({**formats.as_json(files, sorted(diagnostics)), "summary": summary})


def _cause(cause: Cause) -> dict[str, object]:
    return {
        "code": cause.explanation.code,
        "severity": cause.severity,
        "places": len(cause.diagnostics),
        "files": cause.files,
        "summary": cause.explanation.summary,
        "remedy": cause.explanation.remedy,
    }
