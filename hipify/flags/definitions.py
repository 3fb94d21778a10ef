"""CUDA's names in the macros that a build defines."""

from hipify.settings import Settings
from hipify.tables.macros import rename_switches
from hipify.tables.names import name_table

_KINDS = ("type", "macro", "constant", "function")


def translate_definition(text: str, reverse: bool = False) -> str:
    """In `NAME=VALUE` or `-DNAME=VALUE`, the name may be a switch of CUDA's, and the value any name."""
    name, equals, value = text.partition("=")
    if value.isidentifier():
        table, word = name_table(Settings()), value.encode()
        row = table.by_hip.get(word, [None])[0] if reverse else table.get(word)
        if row and row.hip and row.kind in _KINDS and not row.support:
            value = row.cuda if reverse else row.hip
    return rename_switches(name, reverse) + equals + value
