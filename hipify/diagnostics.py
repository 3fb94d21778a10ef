"""What hipify tells its user: diagnostics at a place in the input, and errors that end a run."""

import difflib
from collections.abc import Collection
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")

# A file's name or text must not be able to start a line of its own, or drive the terminal.
_CONTROL_ESCAPES = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0)) if code != 9}


class HipifyError(Exception):
    """Bad input or a failed read or write. The message names the file and the cause."""


class Diagnostic(NamedTuple):
    """Something to know about a place in the input. Lines and columns count from 1."""

    path: str
    line: int
    column: int
    severity: Severity
    code: str
    message: str


def nearest(word: str, choices: Collection[str]) -> str:
    """Advice to follow a complaint about `word`."""
    close = difflib.get_close_matches(word.lower(), choices, n=1, cutoff=0.4)
    return f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(sorted(choices))}"


def printable(text: str) -> str:
    """One line that is safe to print: control characters and undecodable bytes become escapes."""
    if text.isprintable():
        return text
    return text.translate(_CONTROL_ESCAPES).encode(errors="backslashreplace").decode()
