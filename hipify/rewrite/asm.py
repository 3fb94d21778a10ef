"""Split an `asm` statement into its strings and operands, and tell PTX from other assembly."""

from __future__ import annotations

import re
from typing import NamedTuple

from hipify.cpp import brackets
from hipify.cpp.macros import token_spans
from hipify.cpp.spellings import spellings
from hipify.edits import Span
from hipify.facts import DeviceCode
from hipify.ptx import table
from hipify.ptx.to_cpp import without_comments
from hipify.rewrite.unit import Unit

SHARED_CARRY = "hipify_carry"
CARRY_DECLARATION = f" hipify::ptx::Carry {SHARED_CARRY} = false;".encode()
DIRECTIONS = {"": "input", "=": "output", "+": "update"}
ONE_OF = b"HIPIFY_PTX_ONE_OF"

_MOST_CHOICES = 64
_ESCAPES = {"n": "\n", "t": "\t", "r": " ", "\n": ""}
_HEAD = rb"\w+((?:\s+(?:__)?(?:volatile|inline)(?:__)?)*)\s*\("
_OPERAND = rb'([\s:,]*+)("[^"]*")(\s*\()?'
_FIRST_INSTRUCTION = r"[\s{};]*+(?:@!?\S++\s++)?(\.?\w++)((?>(?:\.[\w:]++)*))"
# Other assemblers have dotted instructions too, such as ARM's vadd.f32 and RISC-V's fence.i.
_PTX_MODIFIER = (
    r"\.(?:[bsu](?:8|16|32|64)|b?f(?:16|16x2|32|64)|pred|sync|aligned|async|arrive|cta|gl|gpu|sys|global)\b"
)
_AMD_INSTRUCTION = r"\s*(?:v|s|ds|global|flat|buffer|image|scratch)_"


class Operand(NamedTuple):
    """A clobber is an operand without an expression."""

    gap: Span
    """The colons or the comma before it, with the spaces around."""
    head: Span
    """The constraint and the opening parenthesis."""
    end: int
    is_clobber: bool


class Asm(NamedTuple):
    start: int
    qualifiers: Span
    closing: int
    strings: tuple[Span, ...]
    """The literals, and the macros that stand for known ones."""
    values: tuple[str, ...]
    operands: tuple[Operand, ...]
    is_plain: bool
    """No other macro and no directive helps to build it."""
    template: Span
    choices: dict[bytes, str]
    """Where macros can make several texts of the template: the literals of each, and their value."""


def asm_at(unit: Unit, offset: int) -> Asm | None:
    code = unit.code
    head = re.compile(_HEAD).match(code, offset)
    closing = brackets.closing(code, head.end() - 1) if head else None
    if not head or closing is None:
        return None
    colon = code.find(b":", head.end(), closing)
    template = unit.source.trimmed(head.end(), closing if colon < 0 else colon)
    strings, values, is_plain = [], [], True
    pieces = _pieces(unit, template)
    for piece in pieces:
        value = _text_of(unit, piece)
        if value is None:
            is_plain = False
        else:
            strings.append(piece)
            values.append(value)
    operands = _operands(code, template.end, closing)
    rest = code[operands[-1].end if operands else template.end : closing]
    has_plain_operands = not rest.strip(b": \t\n")
    choices = _choices(unit, pieces) if has_plain_operands and strings and not is_plain else {}
    is_plain = is_plain and bool(strings) and has_plain_operands
    qualifiers = Span(*head.span(1))
    return Asm(
        offset, qualifiers, closing, tuple(strings), tuple(values), operands, is_plain, template, choices
    )


def _choices(unit: Unit, pieces: list[Span]) -> dict[bytes, str]:
    """Empty unless all are known."""
    found: set[tuple[bytes, ...]] = set()
    for tokens in spellings(unit.model, pieces):
        found.add(tokens)
        if len(found) > _MOST_CHOICES or not tokens or not all(_is_plain_literal(each) for each in tokens):
            return {}
    return {b" ".join(tokens): "".join(map(_string_value, tokens)) for tokens in sorted(found)}


def _is_plain_literal(token: bytes) -> bool:
    return token.startswith(b'"') and b"\n" not in token


def _pieces(unit: Unit, template: Span) -> list[Span]:
    """The literals, and the uses of macros with their arguments."""
    pieces: list[Span] = []
    for token in token_spans(unit.code, *template):
        if not pieces or token.start >= pieces[-1].end:
            call = (
                unit.syntax.call(token.start)
                if unit.source.word_at(token.start) == unit.code[slice(*token)]
                else None
            )
            pieces.append(call.span if call else token)
    return pieces


def _text_of(unit: Unit, piece: Span) -> str | None:
    """Known for a macro that device code is certain to see, with one meaning."""
    preprocessor, literals = unit.preprocessor, [unit.text[slice(*piece)]]
    if not unit.code.endswith(b'"', *piece):
        around = preprocessor.macro_at(piece.start)
        words = {unit.code[start:end] for start, end in token_spans(unit.code, *piece)}
        is_certain = preprocessor.is_defined(unit.source.word_at(piece.start), piece.start, device=True)
        found = preprocessor.expansions(literals[0], piece.start, device=True)
        if not is_certain or len(found) != 1 or not words.isdisjoint((around and around.parameters) or ()):
            return None
        literals = found[0]
    return "".join(map(_string_value, literals)) if all(each.endswith(b'"') for each in literals) else None


def _string_value(literal: bytes) -> str:
    text = literal.decode("latin-1").replace("\r\n", "\n")
    if text.startswith("R"):
        return text[text.find("(") + 1 : text.rfind(")")]
    return re.sub(r"(?s)\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), text[1:-1])


def _operands(code: bytes, start: int, end: int) -> tuple[Operand, ...]:
    operands: list[Operand] = []
    while match := re.compile(_OPERAND).match(code, start, end):
        closing = brackets.closing(code, match.end() - 1) if match[3] else match.end() - 1
        start = end if closing is None else closing + 1
        operands.append(Operand(Span(*match.span(1)), Span(match.start(2), match.end()), start, not match[3]))
    return tuple(operands)


def constraint(unit: Unit, operand: Operand) -> str:
    return unit.text[slice(*operand.head)].split(b'"')[1].decode(errors="replace")


def is_ptx(unit: Unit, asm: Asm) -> bool:
    text = without_comments(next(iter(asm.choices.values()), "".join(asm.values)))
    if asm.is_plain and not text.strip():
        # An empty statement only steers the optimiser, and AMD's compiler knows the constraint "r".
        needs_help = any(constraint(unit, each)[-1:] in ("f", "d", "l", "h") for each in asm.operands)
        return needs_help and _only_the_device_compiles(unit, asm.start)
    if re.match(_AMD_INSTRUCTION, text):
        return False
    if first := re.match(_FIRST_INSTRUCTION, text):
        is_arm = first[1][0] == "v" and first[2].count(".") < 3 and first[1] != "vote"
        if first[1] == ".reg" or (
            table.is_opcode(first[1]) and re.search(_PTX_MODIFIER, first[2]) and not is_arm
        ):
            return True
        # PowerPC has a trap too, and CUDA programs are the ones that end it with a semicolon.
        if first[1] in ("trap", "exit", "brkpt") and ";" in text and DeviceCode() in unit.facts:
            return True
        is_cut_short = not asm.is_plain and not re.match(_FIRST_INSTRUCTION + r"\s", "".join(asm.values[:1]))
        if is_cut_short and table.is_opcode(first[1]) and text[first.end(1) :].startswith("."):
            may_be_a_gpus = not unit.is_c and unit.model.runs_on_device(asm.start) is not False
            return (may_be_a_gpus and DeviceCode() in unit.facts) or bool(re.search(_PTX_MODIFIER, text))
    return _only_the_device_compiles(unit, asm.start)


def _only_the_device_compiles(unit: Unit, offset: int) -> bool:
    compiled = unit.preprocessor.is_compiled_for
    is_for_the_device = compiled(offset, device=False) is False and compiled(offset, device=True) is not False
    in_test = any(b"__CUDA_ARCH__" in each.condition for each in unit.source.conditionals.around(offset))
    is_for_another_gpu = in_test and unit.is_dead(offset)
    return unit.model.runs_on_host(offset) is False or is_for_the_device or is_for_another_gpu
