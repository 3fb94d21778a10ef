"""A change to a list of arguments."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class FlagChange(NamedTuple):
    """Put `replacement` in place of `args[start:stop]`. `code` is empty when there is nothing to report."""

    start: int
    stop: int
    replacement: tuple[str, ...]
    code: str = ""
    message: str = ""


def apply_changes(args: Sequence[str], changes: Iterable[FlagChange]) -> list[str]:
    result: list[str] = []
    done = 0
    for change in changes:
        result += (*args[done : change.start], *change.replacement)
        done = change.stop
    return [*result, *args[done:]]
