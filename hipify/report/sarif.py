"""Diagnostics as a SARIF 2.1.0 log. It holds no time and no machine's name, so reruns give equal bytes."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import hipify
from hipify.diagnostics import SEVERITIES, Diagnostic
from hipify.tables.diagnostics import catalogue

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_MOST_RESULTS = 25_000  # GitHub refuses a whole upload that has more in a run.


def as_sarif(diagnostics: Sequence[Diagnostic]) -> dict[str, object]:
    """Their columns have to count UTF-16 units. Of too many, the most severe are kept."""
    kept = sorted(sorted(diagnostics, key=lambda found: SEVERITIES.index(found.severity))[:_MOST_RESULTS])
    codes = sorted({found.code for found in kept})
    run: dict[str, object] = {
        "tool": {
            "driver": {"name": "hipify", "version": hipify.__version__, "rules": list(map(_rule, codes))}
        },
        "columnKind": "utf16CodeUnits",
        "results": [_result(found, codes.index(found.code)) for found in kept],
    }
    if len(kept) < len(diagnostics):
        text = f"These are the most severe of {len(diagnostics):,} results. --format json lists all."
        notice = {"level": "warning", "message": {"text": text}}
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [notice]}]
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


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
