"""The instructions and special registers of `mappings/ptx/`."""

from __future__ import annotations

import itertools
import string
from functools import cache
from typing import NamedTuple

from hipify.tables.files import read_rows


class Form(NamedTuple):
    """One instruction that has a helper."""

    pattern: str
    """The instruction, with `*` where its modifiers stand."""
    modifiers: tuple[str, ...]
    operands: tuple[str, ...]
    """The lists of operands that it takes, with a letter for each operand."""
    support: str
    flags: tuple[str, ...]

    @property
    def helper(self) -> str:
        return self.pattern.replace("*", "").replace(".", "_")

    def spelled(self, modifiers: list[str]) -> str:
        return self.pattern.replace("*", "".join(f".{modifier}" for modifier in modifiers))


class Register(NamedTuple):
    name: str
    support: str
    remedy: str

    @property
    def helper(self) -> str:
        return "sreg_" + self.name[1:].replace(".", "_")


def expand(pattern: str) -> list[str]:
    """Every choice among the `{a,b}` of a pattern."""
    parts = [part.split(",") for part in pattern.replace("}", "{").split("{")]
    return ["".join(choice) for choice in itertools.product(*parts)]


@cache
def forms() -> dict[str, Form]:
    """By helper."""
    found = (
        Form(pattern, _listed(modifiers), tuple(operands.split("|")), support, _listed(flags))
        for patterns, modifiers, operands, support, flags in read_rows("ptx/instructions.tsv", 5)
        for pattern in expand(patterns)
    )
    return {form.helper: form for form in found}


@cache
def _modifier_sets() -> dict[str, set[tuple[str, ...]]]:
    """For each opcode, the lists of modifiers that its forms take."""
    sets: dict[str, set[tuple[str, ...]]] = {}
    for form in forms().values():
        sets.setdefault(form.helper.partition("_")[0], set()).add(form.modifiers)
    return sets


def find_form(instruction: str) -> tuple[Form, list[str]] | None:
    """The form of an instruction as written, and its modifiers."""
    opcode, *words = instruction.split(".")
    for allowed in _modifier_sets().get(opcode, ()):
        stem = [opcode, *(word for word in words if word not in allowed)]
        form = _by_stem().get(_in_order(stem)) if opcode in _unordered() else _by_stem().get(tuple(stem))
        if form and form.modifiers == allowed:
            return form, [word for word in words if word in allowed]
    return None


@cache
def _unordered() -> set[str]:
    """The opcodes whose words may stand in any order."""
    return {form.helper.partition("_")[0] for form in forms().values() if "any-order" in form.flags}


@cache
def _by_stem() -> dict[tuple[str, ...], Form]:
    stems = ((form.spelled([]).split("."), form) for form in forms().values())
    return {_in_order(stem) if stem[0] in _unordered() else tuple(stem): form for stem, form in stems}


def _in_order(words: list[str]) -> tuple[str, ...]:
    """The types keep their order among themselves, and so do the layouts."""

    def kind(word: str) -> str:
        if word in ("row", "col"):
            return "layout"
        return (
            "type" if word.rstrip(string.digits) in ("b", "s", "u", "f", "bf", "tf", "e4m", "e5m") else word
        )

    return tuple(sorted(words, key=kind))


@cache
def registers() -> dict[str, Register]:
    rows = read_rows("ptx/registers.tsv", 3)
    return {
        name: Register(name, support, remedy) for names, support, remedy in rows for name in expand(names)
    }


@cache
def remedies() -> dict[str, str]:
    """By opcode, or by another word after its dot."""
    rows = read_rows("ptx/unsupported.tsv", 2)
    return {opcode: remedy for opcodes, remedy in rows for opcode in expand(opcodes)}


def remedy_for(instruction: str) -> str:
    opcode, *words = instruction.split(".")
    keys = (*(f".{word}" for word in words), opcode)
    return next((remedies()[key] for key in keys if key in remedies()), "Write it in C++.")


def is_opcode(word: str) -> bool:
    return word in _modifier_sets() or word in remedies()


def _listed(cell: str) -> tuple[str, ...]:
    return tuple(cell.split(",")) if cell else ()
