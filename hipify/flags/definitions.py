"""CUDA's names in the macros that a build defines."""

from hipify.settings import Settings
from hipify.tables.macros import rename_switches
from hipify.tables.names import name_table

_KINDS = ("type", "macro", "constant", "function")


def translate_definition(text: str, reverse: bool = False) -> str:
    """In `NAME=VALUE` or `-DNAME=VALUE`, the name may be a switch of CUDA's, and the value any name."""
    name, equals, value = text.partition("=")
    new = translate_name(value, reverse) if value.isidentifier() else None
    return rename_switches(name, reverse) + equals + (new or value)


def translate_name(name: str, reverse: bool) -> str | None:
    """None unless the other vendor's headers have it under another name."""
    table, word = name_table(Settings()), name.encode(errors="replace")
    row = table.by_hip.get(word, [None])[0] if reverse else table.get(word)
    if not row or not row.hip or row.kind not in _KINDS or row.support:
        return None
    return row.cuda if reverse else row.hip
