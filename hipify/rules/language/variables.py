"""The declared type of a name, as far as this file's text shows it."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import NamedTuple

from hipify.cpp.lexer import WORD, WORD_BYTES
from hipify.cpp.old_brackets import statement_start
from hipify.cpp.source import Source
from hipify.edits import Span
from hipify.rewrite import Unit

_LOOK_BACK = 48
_AFTER_A_NAME = frozenset({b"=", b";", b",", b")", b"[", b"(", b"{", b":"})
_BEFORE_A_NAME = frozenset({b"*", b"&", b">", b","})
_REACH = 1024
_STARS = rb"(?:[\s*&]|const\b|__restrict(?:__)?\b)*+"
_TYPE = rb"\s*+([\w:\s]+?(?:<(?!<)[^=]*>(?:::\w+)?)?)(" + _STARS + rb")"
_SPECIFIER = (
    rb"const(?:expr)?|static|extern|volatile|inline|mutable|register|struct|enum|typename|__\w+__|HIPIFY_\w+"
)
_NOT_PART_OF_THE_TYPE = rb"\A\s*(?:(?:public|private|protected)\s*:|template\s*<[^<>]*>)"
_NOT_TYPES = frozenset(
    b"return else case do goto new delete throw typedef using if while sizeof class namespace".split()
)
_ARITHMETIC = (
    rb"(?:(?:un)?signed|char|short|int|long|float|double|bool| )+"
    rb"|(?:std::)?(?:u?int\w+_t|s?size_t)|u(?:int|short|long|char)"
)
NUMBER = rb"[-+]?\s*\.?\d(?:[eEpP][-+]|[\w.'])*+"


class Variable(NamedTuple):
    """For a function, `type` is what it returns."""

    type: bytes
    pointers: int = 0
    dimensions: tuple[bytes, ...] = ()
    is_function: bool = False
    is_const: bool = False
    is_parameter: bool = False

    @property
    def depth(self) -> int:
        """How many subscripts or stars lead to a value of `type`."""
        return self.pointers + len(self.dimensions)


def as_array(variable: Variable) -> Variable:
    """A standard container, as the array that it is subscripted and initialised like."""
    match = re.fullmatch(rb"(?:std::|thrust::host_)?(?:vector|deque)<\s*(\w+)\s*>", variable.type)
    return variable._replace(type=match[1], dimensions=(*variable.dimensions, b"")) if match else variable


def is_arithmetic(type_name: bytes) -> bool:
    return re.fullmatch(_ARITHMETIC, type_name) is not None


def declared_at(source: Source, offset: int) -> Variable | None:
    """What the name at `offset` is declared as, if a declaration is what stands there."""
    if (_read_declaration, offset) not in source.memo:
        source.memo[_read_declaration, offset] = _read_declaration(source, offset)
    variable: Variable | None = source.memo[_read_declaration, offset]
    return variable


def _read_declaration(source: Source, offset: int) -> Variable | None:
    before = source.token_before(offset)
    if not before or (before[0] not in WORD_BYTES and before not in _BEFORE_A_NAME) or before == b"return":
        return None
    if source.token_after(offset + len(source.word_at(offset))) not in _AFTER_A_NAME:
        return None
    lead, is_parameter = _lead_up(source, offset)
    first, _, _ = lead.partition(b",")
    # Of a later declarator, as the b of `int *a = 0, b`, the type stands in front of the first one's name.
    match = re.fullmatch(_TYPE + (rb"\b\w++\s*+(?:=.*)?" if first != lead else b""), first, re.DOTALL)
    stars = lead.rpartition(b",")[2] if first != lead else match[2] if match else b""
    words = [word for word in match[1].split() if not re.fullmatch(_SPECIFIER, word)] if match else []
    if not words or words[0] in _NOT_TYPES or not re.fullmatch(_STARS, stars):
        return None
    after = re.compile(rb"\w*+\s*+((?:\[[^][]*+\]\s*+)*+)(\(?)").match(source.code, offset)
    return Variable(
        b" ".join(words).replace(b"\0", b","),
        stars.count(b"*"),
        tuple(re.findall(rb"\[([^]]*)\]", after[1])) if after else (),
        bool(after and after[2] and not source.brackets.function_at(offset)),
        b"const" in lead,
        is_parameter,
    )


def _lead_up(source: Source, offset: int) -> tuple[bytes, bool]:
    """The declaration's text before the name, less what is in brackets, and whether it is a parameter's."""
    macro = source.syntax.macro_body(offset)
    code, floor = (source.code, macro.start) if macro else (source.body, 0)
    start = statement_start(code, offset, max(min(floor, offset), offset - _REACH))
    while (
        start
        and code[start - 1] == ord("}")
        and source.token_after(start) == b","
        and offset - start < _REACH
    ):
        block = source.brackets.block_at(start - 1)
        start = statement_start(code, block.start) if block and block.start < start else 0
    lead, count = code[max(start, offset - _REACH) : offset], 1
    while count:
        lead, count = re.subn(rb"\([^()]*+\)|\[[^][]*+\]|\{[^{}]*+\}", b" ", lead)
    lead = re.sub(rb"<[\w\s:,*&<>]*>", lambda match: match[0].replace(b",", b"\0"), lead)
    outside, is_nested, inside = lead.rpartition(b"(")
    block = None if macro else source.brackets.block_at(offset)
    if not is_nested:
        is_list = block is not None and start - 1 == block.start and block.kind == "initializer"
        return b"" if is_list else re.sub(_NOT_PART_OF_THE_TYPE, b"", lead), False
    if outside.rstrip().endswith(b"for"):
        return inside, True
    is_lambda = re.search(rb"\]\s*\([^()]*\Z", code[start:offset]) is not None
    is_call = not is_lambda and not macro and source.brackets.function_at(offset)
    return b"" if is_call else inside.rpartition(b",")[2], True


def variable_at(source: Source, offset: int) -> Variable | None:
    """The nearest declaration in view of the name at `offset`, which may be that place itself."""
    if source.is_member(offset):
        return None
    offsets = source.find(source.word_at(offset))
    index = bisect_right(offsets, offset)
    for at in reversed(offsets[max(0, index - _LOOK_BACK) : index]):
        block = source.brackets.block_at(at)
        variable = declared_at(source, at) if block is None or offset < block.end else None
        if variable and (not variable.is_parameter or offset < _end_of_function(source, at)):
            return variable
    return None


def _end_of_function(source: Source, parameter: int) -> int:
    end = source.syntax.statement_span(parameter).end
    brace = source.body.find(b"{", parameter, end)
    block = source.brackets.block_at(brace + 1) if brace >= 0 else None
    return max(end, block.end if block else 0)


def named_variable(source: Source, span: Span) -> Variable | None:
    """The variable that an expression is, when it is a bare name."""
    return variable_at(source, span.start) if WORD.fullmatch(source.code, *span) else None


def type_names(unit: Unit, span: Span) -> tuple[bytes, ...]:
    """The names of an expression's type: libclang's if it was asked, else that of a declared variable."""
    if known := unit.type_of(span):
        return tuple(name.encode() for name in known.names)
    variable = named_variable(unit.source, span)
    if variable is None or variable.is_function or variable.type == b"auto":
        return ()
    return (variable.type + b" *" * variable.depth,)
