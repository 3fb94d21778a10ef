"""Rewrite inline PTX as calls of the support headers, one for each instruction, and report the rest.

The operands stay where they are, and each instruction stays on its line.

Before: __device__ void f(unsigned x) { asm("popc.b32 %0, %0;" : "+r"(x)); }
After: HIPIFY_PTX(
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from hipify.cpp.model import Model
from hipify.cpp.nodes import field
from hipify.cpp.parser_text import ASM_KEYWORDS
from hipify.edits import Slot, Span
from hipify.facts import Fact
from hipify.ptx import to_cpp
from hipify.ptx.carries import CarryUse, carry_use
from hipify.ptx.to_cpp import CARRY, Statement, reads_earlier_carry
from hipify.rewrite import Unit, forward, survey
from hipify.rewrite.asm import (
    CARRY_DECLARATION,
    DIRECTIONS,
    ONE_OF,
    SHARED_CARRY,
    Asm,
    Operand,
    asm_at,
    constraint,
    is_ptx,
)

_FOR_32_LANES = frozenset({"ptx_warp.h", "ptx_mma.h", "ptx_matrix_moves.h"})


class _Parsed(NamedTuple):
    asm: Asm
    statements: list[Statement]
    choices: tuple[list[Statement], ...] = ()
    """Those of `statements` that each of the `asm`'s choices has."""

    def has(self, flag: str) -> bool:
        return any(flag in statement.flags for statement in self.statements)


class SharesCarry(Fact, frozen=True):
    """A macro whose PTX is one link of a chain, so the carry belongs to the function that uses it."""

    macro: str


@survey(*ASM_KEYWORDS)
def find_chain_macros(model: Model) -> Iterator[Fact]:
    macros = (model.preprocessor.macro_at(at) for word in ASM_KEYWORDS for at in model.source.find(word))
    uses = {macro.name: carry_use(macro.body) for macro in macros if macro}
    if any(use.reads_earlier for use in uses.values()):
        yield from (SharesCarry(name.decode("latin-1")) for name, use in uses.items() if any(use))


@forward()
def rewrite_inline_ptx(unit: Unit) -> None:
    links = {fact.macro.encode("latin-1") for fact in unit.facts if isinstance(fact, SharesCarry)}
    if not links and unit.source.words.isdisjoint(ASM_KEYWORDS):
        return
    by_function: dict[int | None, list[_Parsed]] = {}
    for offset in sorted(offset for word in ASM_KEYWORDS for offset in unit.source.find(word)):
        asm = asm_at(unit, offset) if unit.is_open(offset) else None
        if asm and is_ptx(unit, asm) and (parsed := _parse(unit, asm)):
            around = unit.preprocessor.macro_at(offset)
            if around and around.name in links and not unit.model.function_at(offset):
                _rewrite(unit, parsed, SHARED_CARRY)
                _report(unit, parsed, carry_is_read=True)
            else:
                by_function.setdefault(_body_start(unit, offset), []).append(parsed)
    linked = _uses_of_links(unit, links) if links else {}
    for body_start in by_function | linked:
        _rewrite_function(unit, body_start, by_function.get(body_start, []), linked.get(body_start, {}))
    if (by_function or linked) and _has_local_anonymous_union(unit):
        unit.require("ptx_in_place.h")
    for macro in _macros_for_asm(unit):
        for offset in unit.source.find(macro):
            asm = asm_at(unit, offset) if unit.is_open(offset) else None
            if asm and asm.strings and is_ptx(unit, asm):
                _refuse(
                    unit, offset, f"the macro {macro.decode(errors='replace')} hides its keyword. Write asm."
                )


def _uses_of_links(unit: Unit, links: set[bytes]) -> dict[int | None, dict[int, CarryUse]]:
    """For each function's body, the places where a macro expands to a link of a chain."""
    found: dict[int | None, dict[int, CarryUse]] = {}
    preprocessor = unit.preprocessor
    for name, offset in unit.source.find_all(preprocessor.macros_in_use):
        if unit.source.is_code(offset) and unit.is_open(offset) and unit.model.function_at(offset):
            call = unit.syntax.call(offset)
            text = unit.text[slice(*call.span)] if call else name
            if any(links.intersection(each) for each in preprocessor.expansions(text, offset, links)):
                tokens = (token for each in preprocessor.expansions(text, offset) for token in each)
                found.setdefault(_body_start(unit, offset), {})[offset] = carry_use(tokens)
    return found


def _has_local_anonymous_union(unit: Unit) -> bool:
    unions = (node for node in unit.syntax.with_token(b"union", "union_specifier") if not field(node, "name"))
    return any(
        unit.source.token_after(n.end_byte) == b";" and _body_start(unit, n.start_byte) for n in unions
    )


def _macros_for_asm(unit: Unit) -> set[bytes]:
    """Those that hold the keyword, and leave the text to their user."""
    found = (unit.preprocessor.macro_at(offset) for word in ASM_KEYWORDS for offset in unit.source.find(word))
    return {each.name for each in found if each and b'"' not in unit.code[slice(*each.span)]} - {
        b"",
        *ASM_KEYWORDS,
    }


def _parse(unit: Unit, asm: Asm) -> _Parsed | None:
    try:
        if not asm.is_plain and not asm.choices:
            raise to_cpp.UnsupportedError("macros or directives build its text. Write the strings out.")
        for operand in asm.operands:
            if not _helper(unit, operand):
                raise to_cpp.UnsupportedError(
                    f'the constraint "{constraint(unit, operand)}" has no translation.'
                )
        count = sum(not operand.is_clobber for operand in asm.operands)
        if asm.is_plain:
            return _Parsed(asm, to_cpp.translate("".join(asm.values), count))
        choices = tuple(to_cpp.translate(text, count) for text in asm.choices.values())
        parsed = _Parsed(asm, [each for choice in choices for each in choice], choices)
        if parsed.has("carry-in") or parsed.has("carry-out"):
            raise to_cpp.UnsupportedError("macros build a text that has a carry. Write the strings out.")
        return parsed
    except to_cpp.UnsupportedError as reason:
        _refuse(unit, asm.start, str(reason))
        return None


def _refuse(unit: Unit, offset: int, reason: str) -> None:
    unit.count("asm", "", "ptx")
    unit.report(offset, "ptx-unsupported", f"this PTX does not assemble for AMD GPUs: {reason}")


def _helper(unit: Unit, operand: Operand) -> str | None:
    """What stands for an operand's constraint and its opening parenthesis."""
    text = constraint(unit, operand)
    if operand.is_clobber:
        return "_ptx::clobber_memory()" if text == "memory" else None
    match = re.fullmatch(r"([=+]?)&?([hrlfdn])", text)
    return f"_ptx::{DIRECTIONS[match[1]]}_{match[2]}(" if match else None


def _body_start(unit: Unit, offset: int) -> int | None:
    """The offset after the brace that opens the function around `offset`, or a macro's outer block."""
    blocks = [node for node in unit.syntax.enclosing(offset) if node.type == "compound_statement"]
    return blocks[-1].start_byte + 1 if blocks else None


def _rewrite_function(
    unit: Unit, body_start: int | None, group: list[_Parsed], linked: dict[int, CarryUse]
) -> None:
    """A carry that one statement hands to another lives in a variable of their function."""
    uses = linked | {
        each.asm.start: CarryUse(reads_earlier_carry(each.statements), each.has("carry-out"))
        for each in group
    }
    is_set, is_shared, refused = False, bool(linked), set()
    for offset, use in sorted(uses.items()):
        if use.reads_earlier and not is_set:
            _refuse(unit, offset, "it reads a carry that is set outside its function. Put the chain in one.")
            refused.add(offset)
        else:
            is_shared = is_shared or use.reads_earlier
            is_set = is_set or (body_start is not None and use.sets)
    # A chain that was refused gets no variable, so that its macros cannot compile with a carry of zero.
    if is_shared and body_start is not None and refused.isdisjoint(linked):
        unit.insert(body_start, CARRY_DECLARATION, Slot.STATEMENT)
    is_read = bool(linked) or any(parsed.has("carry-in") for parsed in group)
    for parsed in (each for each in group if each.asm.start not in refused):
        _rewrite(unit, parsed, SHARED_CARRY if is_shared else "_ops.carry")
        _report(unit, parsed, is_read)


def _report(unit: Unit, parsed: _Parsed, carry_is_read: bool) -> None:
    start = parsed.asm.start
    unit.count("asm", "HIPIFY_PTX", "ptx")
    unit.report(start, "ptx-rewritten", "this PTX was rewritten as C++")
    if parsed.has("approximate"):
        unit.report(start, "ptx-approximate", "an approximate instruction now gives other last bits")
    if parsed.has("subnormals"):
        unit.report(start, "matrix-subnormals", "on gfx90a this product takes subnormal inputs for zero")
    if parsed.has("carry-out") and not carry_is_read:
        unit.report(
            start, "ptx-carry-dropped", "this carry no longer reaches asm statements in other functions"
        )
    if unit.settings.warp == "native" and any(_FOR_32_LANES & each.support for each in parsed.statements):
        unit.report(
            start, "ptx-native-warp", "this PTX counts 32 lanes, but warps now have the wavefront's width"
        )


def _rewrite(unit: Unit, parsed: _Parsed, carry: str) -> None:
    asm = parsed.asm
    is_volatile = b"volatile" in unit.code[slice(*asm.qualifiers)]
    unit.rename(asm.start, b"HIPIFY_PTX_VOLATILE" if is_volatile else b"HIPIFY_PTX")
    _remove(unit, asm.qualifiers, rb" ?\w+")
    previous_end = _list_choices(unit, parsed) if parsed.choices else _rewrite_strings(unit, parsed, carry)
    for operand in asm.operands:
        unit.insert(previous_end, b",", Slot.SEPARATOR)
        # The space that follows a colon or a comma moves behind the new comma.
        gap = unit.text[slice(*operand.gap)]
        if not gap.strip(b":, "):
            unit.replace(*operand.gap, b" ")
        else:
            _remove(unit, operand.gap, rb"[:,]" if gap[:1] == b"," else rb"[:,] ?")
        unit.replace(*operand.head, (_helper(unit, operand) or "").encode() + _line_ends(unit, operand.head))
        previous_end = operand.end
    _remove(unit, Span(previous_end, asm.closing), rb" ?:")
    for header in {header for each in parsed.statements for header in each.support} - {"ptx.h"} or {"ptx.h"}:
        unit.require(header)


def _rewrite_strings(unit: Unit, parsed: _Parsed, carry: str) -> int:
    """Each string gives way to the statements that end in it. Returns where the last of them ends."""
    strings = parsed.asm.strings
    ends = list(accumulate(map(len, parsed.asm.values)))
    pieces: list[list[str]] = [[] for _ in strings]
    for statement in parsed.statements:
        pieces[bisect_left(ends, statement.end)].append(_cpp(unit, parsed, statement).replace(CARRY, carry))
    filled = [index for index, piece in enumerate(pieces) if piece] or [0]
    for index, literal in enumerate(strings):
        text = "(" * (index == filled[0]) + " ".join(pieces[index]) + ")" * (index == filled[-1])
        unit.replace(*literal, _line_ends(unit, literal) + text.encode())
    return strings[filled[-1]].end


def _list_choices(unit: Unit, parsed: _Parsed) -> int:
    """The template stays, and the compiler picks the statements of its text. Returns where it ends."""
    branches = (
        f"if (_choice == {index}) {{ {' '.join(_cpp(unit, parsed, each) for each in choice)} }}"
        for index, choice in enumerate(parsed.choices)
    )
    start, end = parsed.asm.template
    after = b", %s); %s)" % (b", ".join(parsed.asm.choices), " ".join(branches).encode())
    unit.wrap(start, end, b"(%s(" % ONE_OF, after)
    return end


def _cpp(unit: Unit, parsed: _Parsed, statement: Statement) -> str:
    """In a macro, a parameter would replace a helper of its name."""
    around, cpp = unit.preprocessor.macro_at(parsed.asm.start), statement.cpp
    for name in ("address", "targets", "values"):
        if around and name.encode() in (around.parameters or ()):
            cpp = cpp.replace(f"_ptx::{name}(", f"_ptx::{name}_(")
    return cpp


def _line_ends(unit: Unit, span: Span) -> bytes:
    """Keeps the lines that a replaced range took up."""
    continuation = b" \\" if unit.source.directive_at(span.start) else b""
    return (continuation + unit.source.newline) * unit.text.count(unit.source.newline, *span)


def _remove(unit: Unit, span: Span, pattern: bytes) -> None:
    """Removes matches in the code, but for the bytes of comments and line ends."""
    for match in re.compile(pattern).finditer(unit.code, *span):
        for offset in range(*match.span()):
            if unit.text[offset] == unit.code[offset]:
                unit.replace(offset, offset + 1, b"")
