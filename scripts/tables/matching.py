"""Pair each CUDA name with its counterpart: by exception, by spelling, then by what it stands for."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from scripts.tables.declarations import Declaration, Declarations, resolve
from scripts.tables.libraries import Library, spellings

# Spelled like a CUDA name, but kept only for old code, and of another type than the functions take.
_LEFTOVERS = re.compile(
    r"HIP_SUCCESS|HIP_ERROR_\w+|_hipG\w+|hipmipmappedArray|hipblasDatatype_t|hipDrvLaunchAttribute|roc\w+_"
)


class Release(NamedTuple):
    since: str
    """Empty for the oldest release."""
    declarations: Declarations
    prefix: Path | None = None
    """Where it is installed, with its compiler."""


class Targets:
    """The names that ROCm's releases declare, to be found whatever their case and underscores."""

    def __init__(self, releases: list[Release]) -> None:
        self.releases = releases
        self._by_letters: dict[str, list[str]] = defaultdict(list)
        for release in releases:
            for name in release.declarations:
                if not _LEFTOVERS.fullmatch(name):
                    self._by_letters[letters(name)].append(name)

    def first_release(self, name: str) -> Release | None:
        return next((release for release in self.releases if name in release.declarations), None)

    def declaration(self, name: str) -> Declaration | None:
        release = self.first_release(name)
        return resolve(name, release.declarations) if release else None

    def find(self, source: Declaration, guesses: Iterable[str]) -> str:
        """The likeliest guess that ROCm declares, as the same kind of thing; empty if there is none."""
        found: list[tuple[bool, bool, str]] = []
        for guess in guesses:
            for name in sorted(
                self._by_letters.get(letters(guess), ()), key=lambda name: _distance(name, guess)
            ):
                target, release = self.declaration(name), self.first_release(name)
                if target and release and _same_sort(source, target) and _same_underscores(name, guess):
                    found.append((not same_count(source, target), bool(release.since), name))
        return min(found, key=lambda item: item[:2])[2] if found else ""


def letters(name: str) -> str:
    return name.replace("_", "").lower()


def _distance(name: str, guess: str) -> tuple[bool, bool]:
    return name != guess, name.isupper() != guess[3:].isupper()


def _same_underscores(name: str, guess: str) -> bool:
    """`__expf` is not `expf`."""
    return name.startswith("__") == guess.startswith("__")


def _same_sort(source: Declaration, target: Declaration) -> bool:
    if source.is_pointer and not target.is_pointer and (target.is_tag or target.means):
        return False
    kinds = {source.kind, target.kind}
    return (
        len(kinds) == 1 or kinds == {"macro", "constant"} or ("macro" in kinds and source.name == target.name)
    )


def same_count(source: Declaration, target: Declaration) -> bool:
    if not source.overloads or not target.overloads:
        return True
    return len(source.overloads[0]) in {len(overload) for overload in target.overloads}


def by_spelling(cuda: Declarations, libraries: Mapping[str, Library], targets: Targets) -> dict[str, str]:
    pairs = {}
    for name, library in libraries.items():
        if found := targets.find(resolve(name, cuda)._replace(name=name), spellings(name, library)):
            pairs[name] = found
    return pairs


def by_meaning(cuda: Declarations, pairs: Mapping[str, str], targets: Targets) -> dict[str, str]:
    """Names that are another name for one in `pairs`, and the struct tags behind paired handles."""
    found = {}
    for name, declared in cuda.items():
        if declared.kind == "constant" or declared.means not in cuda:
            continue
        if declared.means in pairs and name not in pairs and not declared.is_pointer:
            found[name] = pairs[declared.means]
        elif pairs.get(name) and declared.means not in pairs:
            found[declared.means] = _behind(declared, pairs[name], cuda, targets)
    return {name: target for name, target in found.items() if target}


def _behind(declared: Declaration, paired: str, cuda: Declarations, targets: Targets) -> str:
    target = targets.declaration(paired)
    if target and cuda[declared.means].is_tag and declared.is_pointer:
        return target.means if target.is_pointer and targets.first_release(target.means) else ""
    return paired


def by_value(cuda: Declarations, pairs: Mapping[str, str]) -> dict[str, str]:
    """Constants of an enumeration that the runtime and the driver both have, with equal values."""
    enumerations: dict[str, list[Declaration]] = defaultdict(list)
    for declared in cuda.values():
        if declared.kind == "constant" and declared.value is not None:
            enumerations[declared.means].append(declared)
    twins: dict[str, list[Declaration]] = defaultdict(list)
    for enumeration, constants in enumerations.items():
        if pairs.get(enumeration) and re.match("cuda[A-Z]|CU[a-z]", enumeration):
            twins[pairs[enumeration]] += constants
    found: dict[str, str] = {}
    for constants in twins.values():
        known = {item.value: pairs[item.name] for item in constants if pairs.get(item.name)}
        repeats = Counter(item.value for item in constants)
        found |= {
            item.name: known[item.value]
            for item in constants
            if item.name not in pairs and item.value in known and repeats[item.value] > 1
            if not re.search("(?i)(max|count|_num_\\w+)$", item.name) or "Attr" in known[item.value]
        }
    return found
