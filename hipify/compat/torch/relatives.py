"""The files of a project's other modules that share headers with the one in hand.

A `setup.py` makes one call for each module, and each call writes the shared headers again. With the same
files in view, all of them write the same.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping

from hipify import graphs

_INCLUDED_NAME = re.compile(rb"""#[ \t]*include[ \t]*[<"](?:[^>"\n]*/)?([^>"/\n]+)""")


def with_relatives(inputs: Iterable[str], files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Other modules' include folders are unknown, so an include counts for each file of its name."""
    by_name: dict[bytes, list[str]] = {}
    for path in files:
        by_name.setdefault(os.fsencode(os.path.basename(path)), []).append(path)
    neighbours: dict[str, list[str]] = {path: [] for path in files}
    for path, data in files.items():
        for header in (each for name in _INCLUDED_NAME.findall(data) for each in by_name.get(name, ())):
            neighbours[path].append(header)
            neighbours[header].append(path)
    return {path: files[path] for path in sorted(graphs.reachable(neighbours, list(inputs)))}
