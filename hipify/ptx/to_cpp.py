"""Parse the text of an `asm` statement, and write one C++ statement for each of PTX."""

from __future__ import annotations

import re
from typing import NamedTuple

from hipify.ptx import table

CARRY = "<carry>"
"""Stands for the variable that holds the carry, which depends on the statements around."""

_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_STATEMENT = r"[{}]|[^;\s][^;]*+;?"
_INSTRUCTION = r"(?:@\s*+(!?)\s*+([%\w$]++)\s++)?([a-z][\w.]*+(?>(?:::[\w.]++)*))(?!\s*:)(.*)"
_DECLARATION = r"\.reg\s*\.(pred|[bus](?:8|16|32|64)|f16|f16x2|f32|f64)\b(.*)"
_NAME = r"%?[A-Za-z_$][\w$]*"
_INTEGER = r"(?:0[xX][0-9a-fA-F]{1,16}|0[bB][01]{1,64}|0[0-7]{0,21}|[1-9]\d{0,18})U?"
# In C++ these stay an int, so their negation and complement widen as in PTX.
_SMALL = r"(?:0[xX][0-7]?[0-9a-fA-F]{1,7}|0|[1-9]\d{0,18})\b"
_NUMBER = rf"{_INTEGER}|-{_SMALL}|-?\d+\.\d*(?:[eE][-+]?\d+)?"
_MOST_REGISTERS = 256


class UnsupportedError(Exception):
    """The text has no translation. The message says why."""


class Statement(NamedTuple):
    end: int
    """The offset after it in the PTX."""
    cpp: str
    support: frozenset[str] = frozenset()
    flags: tuple[str, ...] = ()
    guarded: bool = False


def without_comments(ptx: str) -> str:
    return re.sub(_COMMENT, lambda comment: " " * len(comment[0]), ptx, flags=re.DOTALL)


def translate(ptx: str, operand_count: int) -> list[Statement]:
    text = without_comments(ptx)
    reader = _Reader(operand_count)
    found = re.finditer(_STATEMENT, text)
    statements = [
        reader.statement(match[0].rstrip(), match.start() + len(match[0].rstrip())) for match in found
    ]
    if len(reader.scopes) > 1:
        raise UnsupportedError("its braces close in another asm statement. Join the statements.")
    return statements


def reads_earlier_carry(statements: list[Statement]) -> bool:
    for statement in statements:
        if "carry-in" in statement.flags:
            return True
        if "carry-out" in statement.flags and not statement.guarded:
            return False
    return False


def modifier_name(modifier: str) -> str:
    return "_ptx::dot_" + modifier.replace("::", "_")


def _local_name(name: str) -> str:
    return f"_preg_{name[1:]}" if name[0] == "%" else f"_reg_{name}"


def _split(text: str) -> list[str]:
    """The pieces between the commas outside braces."""
    return [piece.strip() for piece in re.split(r",(?![^{}]{0,200}+\})", text)] if text.strip() else []


def _is_bitwise_constant(text: str) -> bool:
    """Such as the `(0xF0 & 0xCC) ^ ~0xAA` of a lookup table."""
    shape = re.sub(_SMALL, "n", text.replace("n", "?")).replace(" ", "") if len(text) < 200 else ""
    while shape != (simpler := re.sub(r"\(n\)|~n|n[&|^]n", "n", shape)):
        shape = simpler
    return shape == "n"


class _Reader:
    def __init__(self, operand_count: int) -> None:
        self.operand_count = operand_count
        self.scopes: list[set[str]] = [set()]
        self.declared: dict[str, int] = {}
        self.predicates: set[str] = set()
        self.support: set[str] = set()

    def statement(self, text: str, end: int) -> Statement:
        if text in ("{", "}"):
            self._brace(text)
            return Statement(end, text)
        if not text.endswith(";"):
            raise UnsupportedError(
                f"`{_short(text)}` does not end in this asm statement. Join the statements."
            )
        text = text[:-1].replace("%%", "%")
        if match := re.fullmatch(_DECLARATION, text, re.DOTALL):
            return Statement(end, self._declaration(match[1], match[2]))
        if match := re.fullmatch(_INSTRUCTION, text, re.DOTALL):
            return self._instruction(match, end)
        raise UnsupportedError(f"`{_short(text)}` is no plain instruction. Write it in C++.")

    def _brace(self, brace: str) -> None:
        if brace == "{":
            self.scopes.append(set())
            return
        if len(self.scopes) == 1:
            raise UnsupportedError("its braces open in another asm statement. Join the statements.")
        for name in self.scopes.pop():
            self.declared[name] -= 1

    def _declaration(self, kind: str, listed: str) -> str:
        names: list[str] = []
        for piece in listed.split(","):
            match = re.fullmatch(rf"({_NAME})(?:<([1-9]\d{{0,2}})>)?", piece.strip())
            if not match or len(names) > _MOST_REGISTERS:
                raise UnsupportedError(f"`{_short(piece)}` is no plain register. Write it in C++.")
            names += [f"{match[1]}{index}" for index in range(int(match[2]))] if match[2] else [match[1]]
        self.predicates = self.predicates | set(names) if kind == "pred" else self.predicates - set(names)
        for name in set(names) - self.scopes[-1]:
            self.scopes[-1].add(name)
            self.declared[name] = self.declared.get(name, 0) + 1
        return f"_ptx::reg_{kind} " + ", ".join(f"{_local_name(name)} = 0" for name in names) + ";"

    def _instruction(self, match: re.Match[str], end: int) -> Statement:
        negation, guard, name, listed = match.groups()
        found = table.find_form(name)
        remedy = table.remedy_for(name)
        if not found:
            raise UnsupportedError(f"`{_short(name)}` has no translation. {remedy}")
        form, modifiers = found
        self.support = {form.support}
        operands = [self._operand(piece) for piece in _split(listed)]
        if not any(_fits(operands, letters) for letters in form.operands):
            raise UnsupportedError(f"`{name}` has no translation with these operands. {remedy}")
        arguments = [cpp for _, cpp in operands]
        if arguments and arguments[0].startswith("_ptx::values("):
            arguments[0] = arguments[0].replace("values", "targets", 1)
        if "ignore-source" in form.flags and "".join(_split(listed)[3:4]).lstrip("! ") in self.predicates:
            arguments[3] = f"_ptx::none_if({arguments[3]})"
        if any(flag.startswith("carry") for flag in form.flags):
            arguments.insert(0, CARRY)
        template = f"<{' | '.join(map(modifier_name, modifiers))}>" if modifiers else ""
        condition = f"if ({negation}{self._register(guard)}) " if guard else ""
        cpp = f"{condition}_ptx::{form.helper}{template}({', '.join(arguments)});"
        return Statement(end, cpp, frozenset(self.support), form.flags, bool(guard))

    def _operand(self, text: str) -> tuple[str, str]:
        """The letters of the table that the operand can stand for, and its C++."""
        if text[:1] + text[-1:] == "{}":
            parts = [self._scalar(piece.strip()) for piece in text[1:-1].split(",")]
            kinds = "".join(kind.upper() for kind in "ds" if all(kind in kinds for kinds, _ in parts))
            listed = f"_ptx::values({', '.join(cpp for _, cpp in parts)})"
            return kinds if len(parts) in (1, 2, 4, 8) else "", listed
        if match := re.fullmatch(r"\[\s*+([%\w$]++)\s*+(?:\+\s*+(-?[%\w$]++)\s*+)?\]", text):
            offset = f", {self._scalar(match[2])[1]}" if match[2] else ""
            return "a", f"_ptx::address({self._register(match[1])}{offset})"
        if match := re.fullmatch(rf"(%\d+|{_NAME})\s*\|\s*(%\d+|{_NAME})", text):
            return "p", f"_ptx::with_predicate({self._register(match[1])}, {self._register(match[2])})"
        return self._scalar(text)

    def _scalar(self, text: str) -> tuple[str, str]:
        text = "32" if text == "WARP_SZ" else text
        if re.fullmatch(_NUMBER, text) or _is_bitwise_constant(text):
            return "s0" if text == "0" else "s", text
        if re.fullmatch(r"0[fF][0-9a-fA-F]{8}|0[dD][0-9a-fA-F]{16}", text):
            return "s", f"_ptx::f{4 * len(text[2:])}_bits(0x{text[2:]})"
        if text.startswith("!"):
            return "s", "!" + self._register(text[1:].strip())
        if special := table.registers().get(text):
            if not special.support:
                raise UnsupportedError(f"`{text}` has no translation. {special.remedy}")
            self.support.add(special.support)
            return "s", f"_ptx::{special.helper}()"
        return "d" if text == "_" else "ds", self._register(text)

    def _register(self, text: str) -> str:
        if re.fullmatch(r"%\d{1,3}", text) and int(text[1:]) < self.operand_count:
            return f"_ops[{int(text[1:])}]"
        if self.declared.get(text):
            return _local_name(text)
        if text == "_":
            return "_ops.sink"
        raise UnsupportedError(
            f"`{_short(text)}` is no operand or register of this statement. Write it in C++."
        )


def _fits(operands: list[tuple[str, str]], letters: str) -> bool:
    return len(operands) == len(letters) and all(
        letter in kinds for letter, (kinds, _) in zip(letters, operands, strict=True)
    )


def _short(text: str) -> str:
    return " ".join(text[:200].split())[:60]
