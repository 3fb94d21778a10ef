"""Look at the source lines that diagnostics point to."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, groupby, takewhile

from hipify.diagnostics import Diagnostic, HipifyError
from hipify.encoding import decode, text_lines
from hipify.project import disk

Reader = Callable[[str], bytes]


def source_at(path: str) -> bytes:
    """Empty for what is not a readable file: a diagnostic can name a folder or a broken link."""
    try:
        return disk.read_source(path) if os.path.isfile(path) else b""
    except (OSError, HipifyError):
        return b""


def original_at(path: str, reverse: bool) -> bytes:
    """What `--in-place` translated: the newest backup, if it made one."""
    backup = path + (".precuda" if reverse else ".prehip")
    numbered = (f"{backup}.{number}" for number in count(1))
    return source_at([path, *takewhile(os.path.lexists, chain([backup], numbered))][-1])


def lines_at(path: str) -> list[str]:
    return text_lines(source_at(path))


def in_utf16_columns(diagnostics: Iterable[Diagnostic], read: Reader) -> Iterator[Diagnostic]:
    """Our columns count bytes, as a compiler's do. Editors and code hosts count UTF-16 units."""
    for path, in_file in groupby(diagnostics, lambda found: found.path):
        lines = dict(enumerate(decode(read(path)).text.splitlines(), 1))
        for found in in_file:
            before = lines.get(found.line, b"")[: max(found.column - 1, 0)]
            units = len(before.decode(errors="replace").encode("utf-16-le")) // 2
            yield found._replace(column=found.column - len(before) + units)
