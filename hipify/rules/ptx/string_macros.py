"""The values of string literals, and of the macros that stand for them in device code."""

from __future__ import annotations

import re

from hipify.cpp.conditionals import Branch
from hipify.cpp.conditions import evaluate
from hipify.edits import Span
from hipify.rewrite import Unit

STRING = rb'R?"[^"]*"'
_ESCAPES = {"n": "\n", "t": "\t", "r": " ", "\n": ""}


def string_value(unit: Unit, literal: Span) -> str:
    text = unit.text[slice(*literal)].decode("latin-1").replace("\r\n", "\n")
    if text.startswith("R"):
        return text[text.find("(") + 1 : text.rfind(")")]
    return re.sub(r"(?s)\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), text[1:-1])


def string_macros(unit: Unit) -> dict[bytes, str]:
    """Those that this file is certain to define, and in one way only."""
    definitions: dict[bytes, list[str | None]] = {}
    for directive in unit.source.directives:
        if directive.keyword not in (b"define", b"undef"):
            continue
        name = unit.source.word_at(directive.rest)
        body = Span(directive.rest + len(name), directive.end)
        is_string = re.compile(rb"(?:\s*%s)+" % STRING).fullmatch(unit.code, *body)
        if not is_string and name not in definitions:
            definitions[name] = [None]
            continue
        taken = {_is_taken(unit, branch) for branch in unit.source.conditionals.enclosing(directive.start)}
        if False not in taken:
            literals = re.compile(STRING).finditer(unit.code, *body)
            value = "".join(string_value(unit, Span(*literal.span())) for literal in literals)
            definitions.setdefault(name, []).append(value if is_string and None not in taken else None)
    return {name: values[0] for name, values in definitions.items() if len(values) == 1 and values[0]}


def _is_taken(unit: Unit, branch: Branch) -> bool | None:
    """In the pass that compiles device code. None when that depends on other macros."""
    macros = {b"__CUDA_ARCH__": unit.settings.cuda_arch}
    if len(branch.chain) > 64:
        return None
    earlier = {evaluate(arm.condition, macros) for arm in branch.chain[: branch.chain.index(branch)]}
    own = evaluate(branch.condition, macros)
    return False if True in earlier or own is False else None if None in earlier else own
