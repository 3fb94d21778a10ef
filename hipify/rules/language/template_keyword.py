"""nvcc lets a dependent name be called with template arguments and no `template` in front. clang does not."""

from __future__ import annotations

import re

from hipify.cpp.lexer import WORD
from hipify.rewrite import Unit, forward
from hipify.rules.language.variables import variable_at

_TEMPLATE_CALL = rb"\s*+(?!template\b|operator\b)(\w++)<[\w\s:,*]++>\s*+\("
_ACCESSES = (rb">::", rb"\.", rb"->")
_PARAMETER = rb"(?:typename|class|int|unsigned|size_t|bool|u?int\d+_t)\s+(\w+)\s*[,>=]"


@forward(b"template")
def supply_template_keyword(unit: Unit) -> None:
    """The keyword is allowed where it is not needed, and nvcc takes it too, so nothing undoes this."""
    if not unit.is_compiled_by_nvcc:
        return
    for access in _ACCESSES:
        for match in re.finditer(access + _TEMPLATE_CALL, unit.code):
            if unit.is_open(match.start(1)) and _is_dependent(unit, match.start()):
                unit.insert(match.start(1), b"template ")


def _is_dependent(unit: Unit, access: int) -> bool:
    source = unit.source
    heads = b" ".join(source.body[slice(*block.head)] for block in source.brackets.enclosing(access))
    lists = re.findall(rb"template\s*<[^;(]*>", heads)
    if not lists:
        return False
    if unit.code[access] == ord(">"):
        written = unit.code[unit.code.rfind(b"<", max(0, access - 200), access) + 1 : access][-200:]
    else:
        variable = variable_at(source, source.previous_end(access) - len(source.token_before(access)))
        written = variable.type if variable else b""
    return not set(re.findall(_PARAMETER, b" ".join(lists))).isdisjoint(WORD.findall(written))
