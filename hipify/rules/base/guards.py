"""Code that tests a CUDA header's include guard asks for the guard of the header that replaced it."""

from __future__ import annotations

from hipify.rules.rule import Stage, forward, reverse
from hipify.rules.unit import Unit
from hipify.tables.macros import guard_table


def _swap_guards(unit: Unit) -> None:
    guards = guard_table(unit.context.reverse)
    for word, offset in unit.uses_of(guards.keys()):
        if unit.source.directive_at(offset):
            unit.rename(offset, guards[word])


translate_guards = forward(stage=Stage.EARLY)(_swap_guards)
restore_guards = reverse(stage=Stage.EARLY)(_swap_guards)
