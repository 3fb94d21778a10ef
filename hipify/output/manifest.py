"""The record of what earlier runs wrote into an output folder, and of what they learned."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from hipify.diagnostics import Diagnostic, HipifyError
from hipify.output.state import State
from hipify.project import disk, paths
from hipify.project.plan import Findings
from hipify.project.tasks import Status

VERSION = 1


class Record(NamedTuple):
    """One file of the output."""

    digests: tuple[str, ...]
    """A file with this content is ours. There are two while a run replaces it."""
    stamp: str = ""
    """While the file has this stamp, it has the first digest."""
    key: str = ""
    """The task that the rest is the outcome of."""
    status: Status = "copied"
    diagnostics: tuple[Diagnostic, ...] = ()
    support: tuple[str, ...] = ()


class Manifest(NamedTuple):
    run: str = ""
    """Keys and findings hold only for a run with this key."""
    files: Mapping[str, Record] = {}
    folders: tuple[str, ...] = ()
    findings: Findings = Findings()

    def for_run(self, run: str) -> Manifest:
        if run == self.run:
            return self
        files = {path: Record(record.digests, record.stamp) for path, record in self.files.items()}
        return Manifest(run, files, self.folders)


def load(state: State) -> Manifest | None:
    """None if it is damaged."""
    data = state.load(disk.MANIFEST)
    if data is None:
        return Manifest()
    try:
        head, _, body = data.partition(b"\n")
        header = json.loads(head.rstrip(b",") + b"}")
        if header["version"] > VERSION:
            raise HipifyError(
                f"{state.path(disk.MANIFEST)} is from a newer hipify; upgrade, or remove {state.tree}"
            )
        manifest = _decode(json.loads(b"{" + body)) if header["checksum"] == disk.digest([body]) else None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return None
    return manifest if manifest and all(map(_is_output, (*manifest.files, *manifest.folders))) else None


def save(state: State, manifest: Manifest) -> None:
    """One JSON object. Its first line has the version, and a checksum of the rest."""
    document = {
        "run": manifest.run,
        "files": manifest.files,
        "folders": manifest.folders,
        "findings": manifest.findings.as_json(),
    }
    body = json.dumps(document, separators=(",", ":"), check_circular=False).encode()[1:] + b"\n"
    state.save(
        disk.MANIFEST, b'{"version":%d,"checksum":"%b",\n%b' % (VERSION, disk.digest([body]).encode(), body)
    )


def _is_output(path: str) -> bool:
    return paths.is_plain(path) and path.partition("/")[0] not in (disk.STATE_FOLDER, ".git")


def _decode(document: dict[str, Any]) -> Manifest:
    files = {
        path: Record(tuple(digests), stamp, key, status, tuple(map(Diagnostic._make, found)), tuple(support))
        for path, (digests, stamp, key, status, found, support) in document["files"].items()
    }
    return Manifest(
        document["run"],
        files,
        tuple(document["folders"]),
        Findings.from_json(document["findings"]) if "findings" in document else Findings(),
    )
