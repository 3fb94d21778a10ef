"""A file of known diagnostics, so that an existing project fails only on new ones.

A diagnostic is known by its file, code, severity and the text of its line, and not by the line's number,
so the baseline survives edits elsewhere in the file.
"""

from __future__ import annotations

import hashlib
import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, takewhile
from pathlib import Path
from typing import NamedTuple

from hipify.diagnostics import Diagnostic, HipifyError

VERSION = 1
_LONGEST_TEXT = 160

SourceLines = Callable[[str], list[str]]
"""Gives the lines of the source at a diagnostic's path."""


class Key(NamedTuple):
    path: str
    code: str
    severity: str
    text: str


class Comparison(NamedTuple):
    new: list[Diagnostic]
    """Those that the baseline does not have, and all notes."""
    known: int
    fixed: int
    """How many of the baseline's no longer occur."""


def dump(diagnostics: Iterable[Diagnostic], lines_of: SourceLines) -> bytes:
    """Sorted, with one entry to a line, so that changes are easy to review and to merge."""
    counts = Counter(key for key, found in _keyed(diagnostics, lines_of) if found.severity != "note")
    entries = (json.dumps({**key._asdict(), "count": count}) for key, count in sorted(counts.items()))
    listed = ",".join(f"\n    {entry}" for entry in entries)
    return f'{{\n  "version": {VERSION},\n  "diagnostics": [{listed}\n  ]\n}}\n'.encode()


def load(path: str) -> Counter[Key]:
    try:
        with open(path, "rb") as file:
            document = json.load(file)
    except FileNotFoundError as error:
        raise HipifyError(f"{path}: there is no such baseline; --update-baseline creates it") from error
    except OSError as error:
        raise HipifyError(f"{path}: cannot read the baseline: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise HipifyError(f"{path}: the baseline is not valid JSON: {error}") from error
    if not isinstance(document, dict) or "version" not in document:
        raise HipifyError(f'{path}: not a baseline, which is a JSON object with a "version"')
    if document["version"] != VERSION:
        raise HipifyError(
            f"{path}: baseline version {document['version']!r} is unknown; this hipify reads {VERSION}"
        )
    return _entries(document.get("diagnostics"), path)


def check_replaceable(path: str) -> None:
    """A mistyped name must not cost the user a file. A baseline with merge conflicts in it may go."""
    if os.path.lexists(path):
        start = Path(path).read_bytes()[:4096] if os.path.isfile(path) else b"?"
        if start.strip() and not (b'"version"' in start and b'"diagnostics"' in start):
            raise HipifyError(f"{path} is not a baseline, so it was not replaced")


def compare(baseline: Counter[Key], diagnostics: Iterable[Diagnostic], lines_of: SourceLines) -> Comparison:
    unmatched = baseline.copy()
    new = []
    for key, found in _keyed(diagnostics, lines_of):
        known = key if unmatched[key] > 0 else _in_another_encoding(key, unmatched)
        if known:
            unmatched[known] -= 1
        else:
            new.append(found)
    return Comparison(new, baseline.total() - unmatched.total(), unmatched.total())


def _in_another_encoding(key: Key, baseline: Counter[Key]) -> Key | None:
    """A line that is not UTF-8 may have been recorded in its own encoding, so its ASCII start decides."""
    if "\ufffd" not in key.text:
        return None
    start = "".join(takewhile(str.isascii, key.text)).rstrip()
    return next((old for old in +baseline if old[:3] == key[:3] and old.text.startswith(start)), None)


def _entries(entries: object, path: str) -> Counter[Key]:
    if not isinstance(entries, list):
        raise HipifyError(f'{path}: "diagnostics" must be a list')
    counts: Counter[Key] = Counter()
    for number, entry in enumerate(entries, 1):
        if not (
            isinstance(entry, dict)
            and all(isinstance(entry.get(field), str) for field in Key._fields)
            and isinstance(entry.get("count"), int)
            and entry["count"] > 0
        ):
            raise HipifyError(f"{path}: entry {number} needs {', '.join(Key._fields)} and a positive count")
        counts[Key(*(entry[field] for field in Key._fields))] += entry["count"]
    return counts


def _keyed(diagnostics: Iterable[Diagnostic], lines_of: SourceLines) -> Iterator[tuple[Key, Diagnostic]]:
    for path, in_file in groupby(sorted(diagnostics), key=lambda found: found.path):
        lines = lines_of(path)
        for line, on_line in groupby(in_file, key=lambda found: found.line):
            text = _normalised(lines[line - 1]) if 0 < line <= len(lines) else ""
            yield from ((Key(path, found.code, found.severity, text), found) for found in on_line)


def _normalised(line: str) -> str:
    """Indentation does not count, and a long line ends in a digest of the whole."""
    text = " ".join(line.split())
    if len(text) <= _LONGEST_TEXT:
        return text
    digest = hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()
    return f"{text[:_LONGEST_TEXT]}...{digest[:16]}"
