"""The names of backups: `NAME.prehip`, then `NAME.prehip.1`, and so on. None is ever replaced."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterator

from hipify.output.destination import Destination


def suffix(reverse: bool = False) -> str:
    return ".precuda" if reverse else ".prehip"


def next_backup(tree: Destination, path: str, reverse: bool = False, first: int = 0) -> str:
    """The name under which to keep a file: the latest backup if it is equal, or else a free one."""
    latest = latest_backup(tree, path, reverse, first)
    if latest and tree.digest(latest) == tree.digest(path):
        return latest
    return next(name for name in _names(path, reverse, first) if not os.path.lexists(tree.full(name)))


def latest_backup(tree: Destination, path: str, reverse: bool = False, first: int = 0) -> str:
    """Empty if there is none."""
    taken = itertools.takewhile(lambda name: os.path.lexists(tree.full(name)), _names(path, reverse, first))
    return ["", *taken][-1]


def _names(path: str, reverse: bool, first: int) -> Iterator[str]:
    return (path + suffix(reverse) + (f".{number}" if number else "") for number in itertools.count(first))
