"""Mark a function of the project so that it wins over one of HIP's with the same parameters."""

from __future__ import annotations

from hipify.cpp.source import Source
from hipify.rewrite import Unit, reverse
from hipify.rewrite.small_edits import mark, unmark
from hipify.rules.language.signatures import Signature

_MACRO = b"HIPIFY_PREFERRED"


def is_preferred(source: Source, signature: Signature) -> bool:
    return source.token_before(signature.start) == _MACRO


def prefer(unit: Unit, signature: Signature) -> None:
    if not is_preferred(unit.source, signature) and unit.is_open(signature.start):
        mark(unit, signature.start, _MACRO, "preferred.h")
        name = unit.code[slice(*signature.name)].decode(errors="replace")
        unit.report(signature.name.start, "own-overload-preferred", f"this {name} wins over HIP's")


@reverse(_MACRO)
def unprefer(unit: Unit) -> None:
    unmark(unit, _MACRO)
