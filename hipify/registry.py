"""The one list of rules, for C++ and for CMake. A module in any folder of `hipify/rules/` is found."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable, Iterable, Set
from enum import IntEnum
from functools import cache, lru_cache
from importlib import import_module
from typing import Any, Literal, NamedTuple

from hipify.tables.files import read_rows

Language = Literal["c++", "cmake"]

_PACKAGE = "hipify.rules"


class Rule(NamedTuple):
    run: Callable[..., None]
    language: Language
    is_reverse: bool
    phase: IntEnum
    """Rules run by phase, then by name, then in the order of their module."""
    triggers: frozenset[bytes] = frozenset()
    """It runs on the files that hold one of these words, or on all if there are none."""
    on_hip: bool = False
    """It also runs on files that were written for HIP."""

    @property
    def name(self) -> str:
        """The folder and file, such as `warps.cub`."""
        return self.run.__module__.removeprefix(f"{_PACKAGE}.")


class Surveyor(NamedTuple):
    """Finds facts in a file with one of the trigger words, before any file is translated."""

    run: Callable[[Any], Iterable[Any]]
    triggers: frozenset[bytes]


@cache
def rules(is_reverse: bool, language: Language = "c++") -> list[Rule]:
    found = (rule for rule in all_rules() if (rule.is_reverse, rule.language) == (is_reverse, language))
    return sorted(found, key=lambda rule: rule.phase)


def all_rules() -> list[Rule]:
    return [item for item in _declared() if isinstance(item, Rule)]


@cache
def surveyors() -> list[Surveyor]:
    return [item for item in _declared() if isinstance(item, Surveyor)]


def triggered(is_reverse: bool, words: Set[bytes]) -> list[Rule]:
    """The C++ rules to run on a file that holds these words, in order."""
    return [rule for rule in rules(is_reverse) if not rule.triggers or not rule.triggers.isdisjoint(words)]


@cache
def all_triggers() -> frozenset[bytes]:
    return frozenset(trigger for item in _declared() for trigger in item.triggers)


def rule_names() -> set[str]:
    """All that `--skip-rule` takes."""
    return {rule.name for rule in all_rules()} | _aliases().keys()


@lru_cache(maxsize=8)
def current_names(names: tuple[str, ...]) -> frozenset[str]:
    """The rules that these names stand for, since a rule keeps the names that it had in a release."""
    return frozenset(current for name in names for current in _aliases().get(name, [name]))


@cache
def _aliases() -> dict[str, list[str]]:
    return {former: current.split(",") for former, current in read_rows("rule_aliases.tsv", 2)}


@cache
def _declared() -> list[Rule | Surveyor]:
    found = pkgutil.walk_packages(import_module(_PACKAGE).__path__, f"{_PACKAGE}.")
    items = (item for module in found for item in vars(import_module(module.name)).values())
    return list(dict.fromkeys(item for item in items if isinstance(item, (Rule, Surveyor))))
