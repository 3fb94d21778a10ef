"""The command line. Each command is a module here with a click command called `command`."""

from __future__ import annotations

import gc
import io
import sys
from collections.abc import Sequence

from hipify.cli.group import EXIT_TROUBLE, group

__all__ = ["EXIT_TROUBLE", "main"]

_OBJECTS_BETWEEN_COLLECTIONS = 400_000


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command. With no `arguments` it is the whole process, and reads the command line."""
    if arguments is None:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)  # The tables are many objects, and none is garbage.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # The same input gives the same bytes everywhere.
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        # Patterns such as `--exclude *.h` are ours to match, so click must not expand them on Windows.
        group.main(arguments, "hipify", windows_expand_args=False)
    except SystemExit as stop:
        if stop.code:
            raise
    finally:
        if arguments is None:
            gc.freeze()  # Spares the collections on the way out.
