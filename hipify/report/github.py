"""Diagnostics as the workflow commands that GitHub Actions turns into annotations."""

from __future__ import annotations

from hipify.diagnostics import Diagnostic, printable

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_MESSAGE_ESCAPES = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_PROPERTY_ESCAPES = {**_MESSAGE_ESCAPES, ord(":"): "%3A", ord(","): "%2C"}


def as_annotation(found: Diagnostic) -> str:
    path = found.path.translate(_PROPERTY_ESCAPES)
    title = f"hipify {found.code}".translate(_PROPERTY_ESCAPES)
    place = f"file={path},line={max(found.line, 1)},col={max(found.column, 1)}"
    message = found.message.translate(_MESSAGE_ESCAPES)
    return printable(f"::{_COMMANDS[found.severity]} {place},title={title}::{message}")
