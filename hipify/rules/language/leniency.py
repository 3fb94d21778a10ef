"""Let clang accept what nvcc only warns of: narrowing in braces, `register`, and `"text"MACRO`."""

from __future__ import annotations

import re

from hipify.edits import Span
from hipify.rewrite import Unit, forward
from hipify.rules.language.braced_lists import braced_lists, elements, target_of
from hipify.rules.language.variables import NUMBER, is_arithmetic, type_names
from hipify.rules.language.vector_types import vectors_in_view

_NAME = rb"(?<![\w.'])[A-Za-z_]\w*+"
# Addresses, literals, and names that by custom are constants.
_CANNOT_NARROW = (
    rb'(?s)[&"].*|\([\w\s:]+\*+\s*\).*|true|false|nullptr|make_\w+\(.*\)|cu\w+|[A-Z][A-Z\d_]+|' + NUMBER
)
_OUT_OF_RANGE = {
    b"char": rb"\.|0[xX][89a-fA-F][\da-fA-F]|\b(?:1[3-9]|2\d)\d|\b12[89]",
    b"short": rb"\.|0[xX][89a-fA-F][\da-fA-F]{3}|\b[3-9]\d{4}",
    b"int": rb"\.|0[xX][89a-fA-F][\da-fA-F]{7}|\b[2-9]\d{9}",
    b"long": rb"\.|0[xX][89a-fA-F][\da-fA-F]{15}",
    b"float": rb"(?<![\w.])\d{8,}(?![\w.])",
    b"unsigned": rb"[-.~]",
}
_WORTH_A_LOOK = rb"[-~.a-zA-Z_]|\d{3}"
_LONGEST_EXAMINED = 64


@forward()
def allow_what_nvcc_allows(unit: Unit) -> None:
    if not unit.is_compiled_by_nvcc:
        return
    has_register = any(unit.is_open(offset) for offset in unit.source.find(b"register"))
    if has_register or re.search(rb'"[A-Z]', unit.code) or _may_narrow(unit):
        unit.require("lenient.h")


def _may_narrow(unit: Unit) -> bool:
    vectors = vectors_in_view(unit)
    for braces in braced_lists(unit.source):
        if not re.compile(_WORTH_A_LOOK).search(unit.code, *braces):
            continue
        target = target_of(unit.source, braces)
        if not unit.is_open(braces.start) or (target and (target.pointers or target.type in vectors)):
            continue  # HIP's vectors convert their arguments.
        wanted = target.type if target and is_arithmetic(target.type) else b""
        if wanted and _has_literal_out_of_range(unit.code[slice(*braces)], wanted):
            return True
        if re.compile(_NAME).search(unit.code, *braces) and not _all_fit(unit, braces, wanted):
            return True
    return False


def _has_literal_out_of_range(text: bytes, wanted: bytes) -> bool:
    is_unsigned = wanted.startswith((b"u", b"size_t", b"std::u", b"std::size_t"))
    sized = {b"int8_t": b"char", b"int16_t": b"short", b"int32_t": b"int", b"int64_t": b"long"}
    kind = b"unsigned" if is_unsigned else sized.get(wanted, wanted.split()[-1])
    literals = re.sub(_NAME + rb"(?:\.\w+)*", b"", text)
    return kind in _OUT_OF_RANGE and re.search(_OUT_OF_RANGE[kind], literals) is not None


def _all_fit(unit: Unit, braces: Span, wanted: bytes) -> bool:
    items = elements(unit.source, braces)
    return len(items) <= _LONGEST_EXAMINED and all(_fits(unit, item, wanted) for item in items)


def _fits(unit: Unit, item: Span, wanted: bytes) -> bool:
    text = unit.code[slice(*item)]
    if text.startswith(b"{"):
        return _all_fit(unit, item, wanted)
    if re.fullmatch(_CANNOT_NARROW, text):
        return True
    if names := type_names(unit, item):
        return wanted in names or names[-1].endswith(b"*")
    if wanted not in (b"int", b"long", b"double", b"unsigned", b"size_t"):
        return False  # Arithmetic widens the smaller types, and a literal can widen a float.
    operands = (Span(*match.span()) for match in re.compile(_NAME).finditer(unit.code, *item))
    return all(wanted in type_names(unit, operand) for operand in operands)
