"""The catalogue of diagnostic codes, from `mappings/diagnostics/`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from hipify.diagnostics import Diagnostic, Severity
from hipify.tables.files import read_toml, table_names


class Explanation(NamedTuple):
    """What a code means. `severity` is the usual one: in a dead `#if` branch it is a note."""

    code: str
    area: str
    severity: Severity
    summary: str
    cause: str
    remedy: str


@cache
def catalogue() -> Mapping[str, Explanation]:
    """Every code, in alphabetical order."""
    found = {}
    for name in table_names("diagnostics"):
        area = name.removeprefix("diagnostics/").removesuffix(".toml")
        for code, entry in read_toml(name).items():
            prose = (" ".join(entry[key].split()) for key in ("summary", "cause", "remedy"))
            found[code] = Explanation(code, area, entry["severity"], *prose)
    return dict(sorted(found.items()))


def diagnostic(path: str, line: int, column: int, code: str, message: str) -> Diagnostic:
    """A diagnostic with the severity that the catalogue gives its code."""
    return Diagnostic(path, line, column, catalogue()[code].severity, code, message)
