"""Diagnostics as a SARIF 2.1.0 log. It holds no time and no machine's name, so reruns give equal bytes."""

from __future__ import annotations

import os
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from urllib.parse import quote

from hipify.diagnostics import Diagnostic
from hipify.tables.diagnostics import catalogue

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def as_sarif(diagnostics: Sequence[Diagnostic]) -> dict[str, object]:
    codes = sorted({found.code for found in diagnostics})
    driver = {"name": "hipify", "version": metadata.version("hipify"), "rules": list(map(_rule, codes))}
    results = [_result(found, codes.index(found.code)) for found in diagnostics]
    return {
        "$schema": _SCHEMA,
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": results}],
    }


def _rule(code: str) -> dict[str, object]:
    entry = catalogue().get(code)
    if entry is None:
        return {"id": code}
    return {
        "id": code,
        "shortDescription": {"text": entry.summary},
        "fullDescription": {"text": entry.cause},
        "help": {"text": entry.remedy},
        "defaultConfiguration": {"level": entry.severity},
    }


def _result(found: Diagnostic, rule_index: int) -> dict[str, object]:
    place = {
        "artifactLocation": {"uri": _uri(found.path)},
        "region": {"startLine": max(found.line, 1), "startColumn": max(found.column, 1)},
    }
    return {
        "ruleId": found.code,
        "ruleIndex": rule_index,
        "level": found.severity,
        "message": {"text": found.message},
        "locations": [{"physicalLocation": place}],
    }


def _uri(path: str) -> str:
    return Path(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(path))
