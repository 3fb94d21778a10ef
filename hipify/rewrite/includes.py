"""What an `#include` names, and the lines that bring in support headers."""

from __future__ import annotations

from hipify.cpp.directives import Include
from hipify.cpp.lexer import words_of
from hipify.facts import SUPPORT_FOLDER
from hipify.rewrite.unit import Unit
from hipify.support import inline_headers
from hipify.tables.headers import Header


def support_name(include: Include) -> str | None:
    """The name of the support header that this includes, if it includes one."""
    folder, _, name = include.name.rpartition("/")
    return name if folder.rpartition("/")[2] == SUPPORT_FOLDER else None


def support_lines(unit: Unit, names: list[str], present: set[str]) -> list[bytes]:
    """The lines that bring in support headers: includes, or the headers themselves."""
    if unit.context.support_dir is not None:
        unit.support.update(names)
        return [
            f'#include "{unit.context.support_dir}/{name}"'.encode() for name in names if name not in present
        ]
    headers = inline_headers(names, unit.settings)
    return [line for name, data in headers.items() if name not in present for line in _shielded(unit, data)]


def _shielded(unit: Unit, header: bytes) -> list[bytes]:
    """A port may have made a macro of a function that HIP lacks, which must not expand in our header."""
    test, guard, *body, end = header.splitlines()
    supplied = sorted(unit.names.words.intersection(words_of(bytearray(header))))
    macros = [
        name
        for name in supplied
        if unit.preprocessor.is_macro(name) and (row := unit.names.get(name)) and row.support
        if row.hip == row.cuda and row.kind == "function"
    ]
    before = [line for name in macros for line in (b'#pragma push_macro("%s")' % name, b"#undef " + name)]
    return [test, guard, *before, *body, *(b'#pragma pop_macro("%s")' % name for name in macros), end]


def vendor_row(unit: Unit, include: Include) -> Header | None:
    """The table's row for an include, unless it names a file of the project."""
    return None if include.name in unit.context.local_includes else unit.headers.get(include.name)
