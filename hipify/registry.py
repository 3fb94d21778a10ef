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
    found = (each for each in _declared(language) if isinstance(each, Rule) and each.is_reverse == is_reverse)
    return sorted(found, key=lambda rule: rule.phase)


def all_rules() -> list[Rule]:
    return [item for item in (*_declared("c++"), *_declared("cmake")) if isinstance(item, Rule)]


@cache
def surveyors() -> list[Surveyor]:
    return [item for item in _declared("c++") if isinstance(item, Surveyor)]


def triggered(is_reverse: bool, words: Set[bytes]) -> list[Rule]:
    """The C++ rules to run on a file that holds these words, in order."""
    return [rule for rule in rules(is_reverse) if not rule.triggers or not rule.triggers.isdisjoint(words)]


@cache
def all_triggers() -> frozenset[bytes]:
    return frozenset(trigger for item in _declared("c++") for trigger in item.triggers)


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
def _declared(language: Language) -> list[Rule | Surveyor]:
    """CMake's rules have the folder of that name, and a run on sources alone does not import them."""
    folders = (each for each in _modules_in(_PACKAGE) if each.endswith(".cmake") == (language == "cmake"))
    modules = (import_module(name) for folder in folders for name in _modules_in(folder))
    items = (item for module in modules for item in vars(module).values())
    return list(dict.fromkeys(item for item in items if isinstance(item, (Rule, Surveyor))))


def _modules_in(package: str) -> list[str]:
    return [each.name for each in pkgutil.iter_modules(import_module(package).__path__, f"{package}.")]
