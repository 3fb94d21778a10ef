"""Declare rules, and find the declared ones."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Set
from enum import IntEnum
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from hipify.rules.unit import Unit
    from hipify.source.file import Source


class Stage(IntEnum):
    """Rules run by stage, then by name. One that runs earlier can claim a token from a later one."""

    EARLY = 0
    NORMAL = 1
    NAMES = 2
    PROLOGUE = 3


class Rule(NamedTuple):
    run: Callable[[Unit], None]
    triggers: frozenset[bytes]
    is_reverse: bool
    stage: Stage
    on_hip: bool

    @property
    def name(self) -> str:
        """The folder and file, such as `base.launches`."""
        return self.run.__module__.removeprefix(f"{__package__}.")


class Surveyor(NamedTuple):
    run: Callable[[Source], Iterable[str]]
    triggers: frozenset[bytes]


def forward(
    *triggers: bytes, stage: Stage = Stage.NORMAL, on_hip: bool = False
) -> Callable[[Callable[[Unit], None]], Rule]:
    """A CUDA to HIP rule for the files that hold one of the trigger words, or for all when none is given.

    It skips files that were written for HIP, unless `on_hip` is set.
    """
    return lambda run: Rule(run, frozenset(triggers), False, stage, on_hip)


def reverse(*triggers: bytes, stage: Stage = Stage.NORMAL) -> Callable[[Callable[[Unit], None]], Rule]:
    """A HIP to CUDA rule."""
    return lambda run: Rule(run, frozenset(triggers), True, stage, True)


def survey(*triggers: bytes) -> Callable[[Callable[[Source], Iterable[str]]], Surveyor]:
    """Yields tags, which the rules read in `Unit.tags` of every file that shares a translation unit."""
    return lambda run: Surveyor(run, frozenset(triggers))


@cache
def rules(is_reverse: bool) -> list[Rule]:
    found = [item for item in _declared() if isinstance(item, Rule) and item.is_reverse == is_reverse]
    return sorted(found, key=lambda rule: rule.stage)


@cache
def surveyors() -> list[Surveyor]:
    return [item for item in _declared() if isinstance(item, Surveyor)]


def triggered(is_reverse: bool, words: Set[bytes]) -> list[Rule]:
    """The rules to run on a file that holds these of `all_triggers`, in order."""
    every, index = rules(is_reverse), _positions_by_trigger(is_reverse)
    return [
        every[position] for position in sorted({at for word in (b"", *words) for at in index.get(word, ())})
    ]


@cache
def _positions_by_trigger(is_reverse: bool) -> dict[bytes, list[int]]:
    index: dict[bytes, list[int]] = {}
    for position, rule in enumerate(rules(is_reverse)):
        for trigger in rule.triggers or [b""]:
            index.setdefault(trigger, []).append(position)
    return index


@cache
def all_triggers() -> frozenset[bytes]:
    return frozenset(trigger for item in _declared() for trigger in item.triggers)


@cache
def _declared() -> list[Rule | Surveyor]:
    root = os.path.dirname(__file__)
    modules = [
        import_module(f"{__package__}.{folder}.{file.removesuffix('.py')}")
        for folder in sorted(os.listdir(root))
        if folder.isalpha()
        for file in sorted(os.listdir(os.path.join(root, folder)))
        if file.endswith(".py") and file[0].isalpha()
    ]
    items = (item for module in modules for item in vars(module).values())
    return list(dict.fromkeys(item for item in items if isinstance(item, (Rule, Surveyor))))
