"""Make build scripts and string literals follow renamed files."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hipify.diagnostics import Diagnostic
from hipify.encoding import from_name
from hipify.project.layout import suffixes
from hipify.project.paths import name_of
from hipify.tables.diagnostics import diagnostic

_NAME_BYTES = rb"\w\x80-\xff.+\-"
_LONGEST_NAME = 255


class RenamedNames(NamedTuple):
    """File names without their folders, since a script's working folder is not known."""

    renamed: frozenset[bytes]
    kept: frozenset[bytes]
    """Those with the old extension that stay as they are."""
    reverse: bool


def renamed_names(files: Iterable[str], renames: Mapping[str, str], reverse: bool) -> RenamedNames:
    old, _ = suffixes(reverse)
    kept = (path for path in files if path.lower().endswith(old) and path not in renames)
    return RenamedNames(_names(renames), _names(kept), reverse)


def follow(data: bytes, path: str, names: RenamedNames, in_script: bool) -> tuple[bytes, list[Diagnostic]]:
    """Rewrite each mention of a renamed file. In C++ only a string that ends with its name is one."""
    old, new = (suffix.encode() for suffix in suffixes(names.reverse))
    mention = rb"(?i)\%b(?![\w]|\.\w)" % old if in_script else rb'(?i)\%b(?=")' % old
    if not re.search(mention, data):
        return data, []
    lines, diagnostics = data.splitlines(keepends=True), []
    for index, line in enumerate(lines):
        if not in_script and re.match(rb"\s*(#\s*(include|line)|//)", line):
            continue
        pieces, done = [], 0
        for found in re.finditer(mention, line):
            before = line[max(0, found.start() - _LONGEST_NAME) : found.start()]
            verdict = _judge(before, found[0], names, in_script)
            if verdict:
                diagnostics.append(diagnostic(path, index + 1, found.start() + 1, *verdict))
            if verdict and verdict[0] == "rename-followed":
                pieces += [line[done : found.start()], new]
                done = found.end()
        lines[index] = b"".join(pieces) + line[done:]
    return b"".join(lines), diagnostics


def _judge(before: bytes, suffix: bytes, names: RenamedNames, in_script: bool) -> tuple[str, str] | None:
    """A note if the mention follows, a warning if it may or may not mean a renamed file."""
    stem = re.match(rb"[%b]*" % _NAME_BYTES, before[::-1])
    name = (stem[0][::-1] if stem else b"") + suffix
    # A pattern or a computed name: `*.cu`, `%.cu`, `$(NAME).cu`, `$(SOURCES:.cu=.o)`, `stem + ".cu"`.
    lead = before[: len(before) + len(suffix) - len(name)][-1:]
    is_pattern = in_script and bool(lead) and lead in (b"*%)}$:= \t\"'" if name == suffix else b"*%)}$")
    if not is_pattern and name not in names.renamed:
        return None
    shown = (b"*" * is_pattern + name).decode(errors="replace")
    if names.kept if is_pattern else name in names.kept:
        return ("rename-ambiguous", f"{shown} can mean files that are renamed and files that are not")
    return "rename-followed", f"{shown} follows the renaming"


def _names(files: Iterable[str]) -> frozenset[bytes]:
    return frozenset(from_name(name_of(path)) for path in files)
