"""The record of what earlier runs wrote into an output folder, and the cache of what they learned."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from hipify.diagnostics import Diagnostic, HipifyError
from hipify.output.destination import Destination
from hipify.output.writer import Writer
from hipify.project import disk, paths
from hipify.project.plan import Findings
from hipify.project.tasks import Status

VERSION = 1


class Record(NamedTuple):
    """One file of the output. All but `digests` is cache."""

    digests: tuple[str, ...]
    """A file with any of these contents is ours."""
    stamp: str = ""
    """While the file has this stamp, it has the first digest."""
    key: str = ""
    """The task that the rest is the outcome of."""
    status: Status = "copied"
    diagnostics: tuple[Diagnostic, ...] = ()
    support: tuple[str, ...] = ()


class Manifest(NamedTuple):
    run: str = ""
    """The cache holds only for a run with this key."""
    files: Mapping[str, Record] = {}
    folders: tuple[str, ...] = ()
    findings: Findings = Findings()

    def vouches_for(self, path: str, digest: str) -> bool:
        return path in self.files and digest in self.files[path].digests


def load(tree: Destination, run: str = "") -> Manifest | None:
    """None if it is damaged. Its cache is dropped unless it is that of `run`."""
    if not tree.status(disk.MANIFEST):
        return Manifest()
    try:
        head, _, body = disk.read_stored(tree.full(disk.MANIFEST)).partition(b"\n")
        header = json.loads(head.rstrip(b",") + b"}")
        if header["version"] > VERSION:
            raise HipifyError(
                f"{tree.full(disk.MANIFEST)} is from a newer hipify; upgrade, or remove {tree.root}"
            )
        found = _decode(json.loads(b"{" + body), run) if header["checksum"] == disk.digest(body) else None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return None
    if not found or not all(map(_is_output, (*found.files, *found.folders))):
        return None
    tree.digests |= {record.stamp: record.digests[0] for record in found.files.values()}
    return found


def stage(writer: Writer, manifest: Manifest) -> None:
    """One JSON object. Its first line has the version, and a checksum of the rest."""
    document = manifest._asdict() | {"findings": manifest.findings.as_json()}
    body = json.dumps(document, separators=(",", ":"), check_circular=False).encode()[1:] + b"\n"
    head = b'{"version":%d,"checksum":"%b",\n' % (VERSION, disk.digest(body).encode())
    writer.write(disk.MANIFEST, head + body)


def _is_output(path: str) -> bool:
    return paths.is_plain(path) and path.partition("/")[0] not in (disk.STATE_FOLDER, ".git")


def _decode(document: dict[str, Any], run: str) -> Manifest:
    rows, folders = document["files"].items(), tuple(document["folders"])
    if not run or document["run"] != run:
        return Manifest("", {path: Record(tuple(row[0]), row[1]) for path, row in rows}, folders)
    files = {
        path: Record(tuple(digests), stamp, key, status, tuple(map(Diagnostic._make, found)), tuple(support))
        for path, (digests, stamp, key, status, found, support) in rows
    }
    return Manifest(run, files, folders, Findings.from_json(document["findings"]))
