"""nvcc declares min and max for every pair of types; HIP declares a few and converts the rest."""

from __future__ import annotations

from hipify.cpp.source import Source
from hipify.edits import Span
from hipify.rewrite import Unit, forward
from hipify.rules.language.preferred import prefer
from hipify.rules.language.signatures import signature_at, signatures_of
from hipify.rules.language.variables import type_names

_OVERLOADED = (b"min", b"max")
_NAMES = (*_OVERLOADED, b"umin", b"umax", b"llmin", b"llmax", b"ullmin", b"ullmax")
_DECLARED_BY_CLANG = frozenset({b"int", b"float", b"double"})


@forward(*_NAMES)
def supply_overloads(unit: Unit) -> None:
    if unit.is_compiled_by_nvcc and any(_needs_overloads(unit, name) for name in _NAMES):
        unit.require("min_max.h")


def _needs_overloads(unit: Unit, name: bytes) -> bool:
    source = unit.source
    for offset in source.find(name):
        if _is_macro_from(source, offset, name):
            return False
        qualifier = source.qualifier(offset)
        if source.is_member(offset) or (qualifier and qualifier.start < qualifier.end):
            continue
        call = unit.syntax.call(offset) if unit.is_open(offset) else None
        if not call or len(call.arguments) != 2 or signature_at(source, call.name):
            continue
        if (callee := unit.type_of(call.name)) and not callee.from_toolkit:
            continue
        if name not in _OVERLOADED or not all(_is_int(unit, span) for span in call.arguments):
            return True
    return False


def _is_macro_from(source: Source, offset: int, name: bytes) -> bool:
    """A definition under `#ifndef max` counts too: nvcc's are functions, so that test passes."""
    if source.token_before(offset) != b"define":
        return False
    if any(source.token_before(at) == b"undef" for at in source.find(name) if at > offset):
        return False
    return all(branch.condition == b"!defined " + name for branch in source.conditionals.enclosing(offset))


def _is_int(unit: Unit, span: Span) -> bool:
    text = unit.code[slice(*span)]
    return (text.isdigit() and len(text) < 10) or type_names(unit, span)[-1:] == (b"int",)


@forward(*_OVERLOADED)
def prefer_own(unit: Unit) -> None:
    """clang declares its own in every HIP file, a template among them, which the project's would redefine."""
    if not unit.sees("runtime"):
        return
    for name in _OVERLOADED:
        for signature in signatures_of(unit.source, name):
            blocks = unit.source.brackets.enclosing(signature.start)
            if signature.owner or len(signature.types) != 2 or any(block.name for block in blocks):
                continue
            is_template = b"template" in unit.code[slice(*signature.specifiers)]
            if is_template or _DECLARED_BY_CLANG.issuperset(signature.types):
                prefer(unit, signature)
