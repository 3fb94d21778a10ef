"""Compare a golden tree with what `translate` would write."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from itertools import zip_longest
from typing import Literal, NamedTuple

from hipify.diagnostics import Diagnostic
from hipify.encoding import decode
from hipify.output.golden import Golden
from hipify.project import disk
from hipify.project.diff import NO_FILE, binary_diff, unified_diff
from hipify.project.plan import Plan
from hipify.project.results import FileResult
from hipify.tables.diagnostics import diagnostic

_CODES = {"changed": "golden-changed", "missing": "golden-missing", "extra": "golden-extra"}


class Drift(NamedTuple):
    """One path at which the golden tree is not the translation."""

    path: str
    kind: Literal["changed", "missing", "extra"]
    message: str
    patch: bytes
    line: int = 1

    def diagnostic(self, prefix: str) -> Diagnostic:
        return diagnostic(prefix + self.path, self.line, 1, _CODES[self.kind], self.message)


class _Content(NamedTuple):
    data: bytes
    kind: Literal["a plain file", "an executable file", "a symbolic link"]


def drift_of(golden: Golden, plan: Plan, result: FileResult) -> Drift | None:
    path = golden.path_of(result)
    new = _Content(plan.content(result), _kind(result.link, result.mode))
    if path not in golden.entries:
        return Drift(
            path, "missing", "the translation has this file, and the golden lacks it", _patch(path, None, new)
        )
    old = _held(golden, path)
    if old == new:
        return None
    lines = zip_longest(old.data.splitlines(True), new.data.splitlines(True))
    first = next((number for number, (before, after) in enumerate(lines, 1) if before != after), 1)
    return Drift(path, "changed", _difference(old, new), _patch(path, old, new), first)


def extras(golden: Golden, expected: set[str]) -> Iterator[Drift]:
    for path in sorted(golden.entries.keys() - expected):
        patch = _patch(path, _held(golden, path), None)
        yield Drift(path, "extra", "the golden has this file, and the translation does not", patch)


def _held(golden: Golden, path: str) -> _Content:
    entry, full = golden.entries[path], os.path.join(golden.folder, path)
    with disk.explained("read", full):
        data = disk.read_whole(full) if entry.link is None else os.fsencode(entry.link)
    return _Content(data, _kind(entry.link, entry.mode))


def _kind(link: str | None, mode: int) -> Literal["a plain file", "an executable file", "a symbolic link"]:
    """As much of the mode as git keeps. The rest depends on the umask of whoever checked the tree out."""
    if link is not None:
        return "a symbolic link"
    return "an executable file" if mode & stat.S_IXUSR else "a plain file"


def _difference(old: _Content, new: _Content) -> str:
    if old.kind != new.kind:
        return f"the golden is {old.kind}, and the translation is {new.kind}"
    if old.data.splitlines() == new.data.splitlines():
        return "the golden differs from the translation only in line endings"
    if decode(old.data).text == decode(new.data).text:
        return "the golden differs from the translation only in its encoding or byte-order mark"
    return "the golden differs from the translation"


def _patch(path: str, old: _Content | None, new: _Content | None) -> bytes:
    """Names are relative to the golden, so the bytes do not depend on where it is."""
    names = (f"a/{path}" if old else NO_FILE, f"b/{path}" if new else NO_FILE)
    before, after = (_readable(side.data) if side else b"" for side in (old, new))
    if before != after and (b"\0" in before or b"\0" in after):
        return binary_diff(*names)
    return unified_diff(before, after, *names)


def _readable(data: bytes) -> bytes:
    """UTF-16 is shown as UTF-8."""
    return decode(data).text if b"\0" in data else data
