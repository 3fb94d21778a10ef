"""Each of nvcc's passes skips the other side's code, so a function may be `__device__` in the device's alone.
clang checks both sides in both passes.

Before:
    #ifdef __CUDA_ARCH__
    #define EITHER __device__
    #else
    #define EITHER
    #endif
After: #define EITHER HIPIFY_ALSO_HOST __device__

Before:
    #ifdef __CUDA_ARCH__
    #define EITHER __device__
    #else
    #define EITHER
    #endif
    EITHER const int primes[] = {2, 3};
    EITHER int first() { return primes[0]; }
Reports: qualifier-in-one-pass
"""

from __future__ import annotations

from itertools import filterfalse

from hipify.cpp.conditionals import Branch
from hipify.cpp.declarations import Kind
from hipify.cpp.macros import Macro
from hipify.cpp.model import Model
from hipify.edits import Span
from hipify.rewrite import Unit, forward
from hipify.rewrite.small_edits import mark
from hipify.rewrite.variables import qualified_by

_HEADER = "execution_spaces.h"
_QUALIFIERS = frozenset({b"__host__", b"__device__"})
_HOST, _BOTH = b"HIPIFY_ALSO_HOST", b"HIPIFY_ALSO_HOST HIPIFY_ALSO_DEVICE"


@forward(b"__CUDA_ARCH__")
def qualify_in_both_passes(unit: Unit) -> None:
    source, preprocessor = unit.source, unit.preprocessor
    for offset in filter(
        unit.is_open, {*source.find(b"__device__"), *preprocessor.uses_standing_for(b"__device__")}
    ):
        if preprocessor.is_compiled_for(offset, device=False) is not False or preprocessor.is_skipped(offset):
            continue
        if macro := preprocessor.macro_at(offset):
            _mend_macro(unit, macro, offset)
        elif branch := source.conditionals.branch_at(offset):
            _mend_function(unit, branch, offset)


def _mend_function(unit: Unit, branch: Branch, qualifier: int) -> None:
    """Where the branch holds only the qualifiers of what follows its chain."""
    if not unit.model.file.specifiers_in(Span(branch.start, branch.end)) <= _QUALIFIERS:
        return
    body = unit.source.body
    after = len(body) - len(body[branch.chain[-1].end :].lstrip())
    if not unit.text.startswith(_BOTH, after) and _kinds(unit.model, [qualifier]) == {"function"}:
        mark(unit, after, _BOTH, _HEADER)


def _mend_macro(unit: Unit, macro: Macro, qualifier: int) -> None:
    preprocessor = unit.preprocessor
    on_host = [
        each
        for each in preprocessor.all_definitions(macro.name)
        if each.path == macro.path
        and b"__device__" not in each.body
        and preprocessor.is_compiled_for(each.span.start, device=False) is not False
    ]
    if not on_host or macro.parameters is not None or not {b"{", b";"}.isdisjoint(macro.body):
        return
    if b"__host__" not in macro.body:
        uses = ((each, each.preprocessor.uses_standing_for(macro.name)) for each in unit.model.in_view())
        kinds = {kind for each in uses for kind in _kinds(*each)}
        if "variable" in kinds:  # It would be the device's in both passes, and the host would lose its copy.
            if "function" in kinds:
                message = f"{macro.name.decode(errors='replace')} is `__device__` in the device's pass alone"
                unit.report(qualifier, "qualifier-in-one-pass", message)
            return
        mark(unit, qualifier, _HOST, _HEADER)
    for each in on_host:
        _prepend_both(unit, each)


def _prepend_both(unit: Unit, macro: Macro) -> None:
    name_end = unit.text.rindex(macro.name, 0, macro.span.start) + len(macro.name)
    start = name_end + unit.text.startswith((b" ", b"\t"), name_end)
    is_last = unit.text[start : start + 1] in b"\r\n"
    if not unit.text.startswith(_BOTH, start):
        unit.insert(start, b" " * (start == name_end) + _BOTH + b" " * (not is_last))
        unit.require(_HEADER)


def _kinds(model: Model, qualifiers: list[int]) -> set[Kind]:
    """Of what they qualify."""
    others = [*filterfalse(model.file.outline.reaches_a_body, qualifiers)]
    kinds: set[Kind] = {each.declaration.kind for each in qualified_by(model, others)}
    return kinds if others == qualifiers else kinds | {"function"}
