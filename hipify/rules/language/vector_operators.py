"""HIP's vectors bring their own per-component operators, which compete with the project's."""

from __future__ import annotations

import re

from hipify.cpp.lexer import WORD
from hipify.edits import Span
from hipify.rewrite import Unit, forward
from hipify.rules.language.preferred import prefer
from hipify.rules.language.signatures import Signature, parameter_name, signature_at
from hipify.rules.language.variables import is_arithmetic
from hipify.rules.language.vector_types import rank, vectors_in_view

_OPERATOR = rb"operator\s*(\+\+|--|(?:<<|>>|[-+*/%&|^])=?|[=!]=)(?=\s*\()"
# HIP's others are templates, which lose to the project's when all else is equal.
_NOT_TEMPLATES_IN_HIP = frozenset(b"++ -- * / += -= *= /=".split())
_SCALARS = {
    b"unsignedint": b"uint",
    b"unsigned": b"uint",
    b"unsignedchar": b"uchar",
    b"unsignedshort": b"ushort",
}


@forward(b"operator")
def prefer_own_operators(unit: Unit) -> None:
    vectors = vectors_in_view(unit)
    for offset in unit.source.find(b"operator") if vectors else ():
        match = re.compile(_OPERATOR).match(unit.code, offset)
        is_relevant = match and (
            unit.source.directive_at(offset) or _mentions_vector(unit, match.end(), vectors)
        )
        signature = signature_at(unit.source, Span(*match.span())) if match and is_relevant else None
        if not match or not signature or _is_member(unit, signature) or not unit.is_open(offset):
            continue
        if _ties(unit, signature, match[1], vectors):
            prefer(unit, signature)
        if _can_be_bypassed(unit, signature, vectors) and not _is_per_component(
            unit, signature, match[1], vectors
        ):
            message = (
                f"HIP's per-component operator{match[1].decode()} is called where this one fits less exactly"
            )
            unit.report(offset, "vector-operator-bypassed", message)


def _mentions_vector(unit: Unit, opening: int, vectors: dict[bytes, bytes]) -> bool:
    """A quick test, by the parameters or by a component that the body reads."""
    parameters, _, rest = unit.code[opening : opening + 400].partition(b")")
    return b".x" in rest or any(word in vectors for word in WORD.findall(parameters))


def _is_member(unit: Unit, signature: Signature) -> bool:
    return bool(signature.owner) and b"friend" not in unit.code[slice(*signature.specifiers)]


def _is_template(unit: Unit, signature: Signature) -> bool:
    return b"template" in unit.code[slice(*signature.specifiers)]


def _ties(unit: Unit, signature: Signature, symbol: bytes, vectors: dict[bytes, bytes]) -> bool:
    types = signature.types
    if unit.old_syntax.macro_body(signature.start):
        # The types are the macro's arguments. Marking an operator that needs no mark does no harm.
        return (
            len(types) == 2 and symbol in _NOT_TEMPLATES_IN_HIP and not unit.source.words.isdisjoint(vectors)
        )
    if not any(each in vectors for each in types):
        return False
    if _is_template(unit, signature):
        return True
    return symbol in _NOT_TEMPLATES_IN_HIP and (symbol in (b"++", b"--") or all(t in vectors for t in types))


def _can_be_bypassed(unit: Unit, signature: Signature, vectors: dict[bytes, bytes]) -> bool:
    if len(signature.types) != 2 or signature.body is None:
        return False
    if any(each in vectors for each in signature.types):
        return any(is_arithmetic(_SCALARS.get(each, each)) for each in signature.types)
    # A template over any type, which reads components, is less specialised than HIP's.
    specifiers, body = unit.code[slice(*signature.specifiers)], unit.code[slice(*signature.body)]
    generic = set(re.findall(rb"\b(?:class|typename)\s+(\w+)", specifiers))
    names = (
        parameter_name(unit.source, p)
        for p, t in zip(signature.parameters, signature.types, strict=False)
        if t in generic
    )
    return any(name + b".x" in body and name + b".y" in body for name in names)


def _is_per_component(unit: Unit, signature: Signature, symbol: bytes, vectors: dict[bytes, bytes]) -> bool:
    """It computes what HIP's does, so it does not matter which is called."""
    body = b"".join(unit.code[slice(*signature.body or (0, 0))].split())
    vector = next((vectors[each] for each in signature.types if each in vectors), b"")
    scalars = [_SCALARS.get(each, each) for each in signature.types if each not in vectors]
    if vector and scalars != [vector[:-1]] and symbol[:2] not in (b"<<", b">>"):
        return False  # HIP's converts the scalar to the component's type first.
    terms = set(re.split(rb"[(),;{}]|(?<![-+*/%&|^<>=!])=(?!=)", body))
    left, right = (parameter_name(unit.source, span) for span in signature.parameters)
    orders = [(left, right), (right, left)] if symbol in (b"+", b"*") else [(left, right)]
    for part in (b".x", b".y", b".z", b".w")[: rank(vector) if vector else 2]:
        sides = ((part, b""), (b"", part), (part, part))
        if terms.isdisjoint(a + of_a + symbol + b + of_b for a, b in orders for of_a, of_b in sides):
            return False
    return True
