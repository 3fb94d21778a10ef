"""The decorators that declare C++ rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import IntEnum

from hipify.cpp.model import Model
from hipify.facts import Fact
from hipify.registry import Rule, Surveyor
from hipify.rewrite.unit import Unit

_Decorator = Callable[[Callable[[Unit], None]], Rule]


class Phase(IntEnum):
    """A token that a rule replaces or claims is closed to the rules after it."""

    CLAIM = 0
    """For rules that have to see a token before the ordinary ones take it."""
    REWRITE = 1
    RENAME = 2
    """The tables rename what is left."""
    PROLOGUE = 3
    """What the other rules asked for is put at the top of the file."""


def forward(*triggers: bytes, phase: Phase = Phase.REWRITE, on_hip: bool = False) -> _Decorator:
    """A CUDA to HIP rule for the files that hold one of the trigger words, or for all when none is given.

    It skips files that were written for HIP, unless `on_hip` is set.
    """
    return lambda run: Rule(run, "c++", False, phase, frozenset(triggers), on_hip)


def reverse(*triggers: bytes, phase: Phase = Phase.REWRITE) -> _Decorator:
    """A HIP to CUDA rule."""
    return lambda run: Rule(run, "c++", True, phase, frozenset(triggers), True)


def survey(*triggers: bytes) -> Callable[[Callable[[Model], Iterable[Fact]]], Surveyor]:
    """Yields facts, which rules find in `Unit.facts` of every file that shares a translation unit."""
    return lambda run: Surveyor(run, frozenset(triggers))
