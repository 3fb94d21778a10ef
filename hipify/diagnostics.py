"""What hipify tells its user: diagnostics at a place in the input, and errors that end a run."""

import difflib
from collections.abc import Collection
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]

_ONLY_IF, _IS_DEFINED = " (only if ", " is defined)"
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


def only_if(switch: str, message: str) -> str:
    return f"{message}{_ONLY_IF}{switch}{_IS_DEFINED}"


def switch_of(found: Diagnostic) -> str:
    """The macro that `only_if` put in its message, if any. Its fields are public, and cannot grow."""
    _, is_there, rest = found.message.rpartition(_ONLY_IF)
    return rest.removesuffix(_IS_DEFINED) if is_there and rest.endswith(_IS_DEFINED) else ""
