"""Keep a project's overloads of atomics and intrinsics beside those that HIP has and CUDA lacks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.cpp.source import Source
from hipify.rewrite import Unit, forward, old_survey, reverse

_MARK = b"HIPIFY_PREFERRED"
_OPERATIONS = b"Add Sub Min Max Exch CAS And Or Xor".split()
# Projects write the rest for the GPUs on which CUDA has no half or bfloat16 arithmetic.
_NAMES = frozenset(
    [b"atomic" + operation + scope for operation in _OPERATIONS for scope in (b"", b"_system")]
    + b"""__ldg __ldca __ldcg __ldcs __habs __habs2 __hadd __hadd2 __hdiv __h2div __hfma __hfma2 __hmax
    __hmax2 __hmin __hmin2 __hmul __hmul2 __hneg __hneg2 __hsub __hsub2 hexp h2exp __low2float __high2float
    __bfloat1622float2 __bfloat162bfloat162 __float22bfloat162_rn""".split()
)
_BEFORE_A_CALL = frozenset({b"return", b"else", b"do", b"define"})
_NO_COLLISION = rb"(?:float|double|int)[234]\b|[Cc]omplex"


def _declarations(source: Source) -> Iterator[tuple[bytes, int, bool]]:
    """The name, its offset and whether a body follows, for plain functions outside classes."""
    for word, offset in source.find_all(_NAMES):
        before = source.token_before(offset)
        if not re.fullmatch(rb"\w+", before) or before in _BEFORE_A_CALL:
            continue
        call, block = source.syntax.call(offset), source.brackets.block_at(offset)
        if (
            not call
            or call.opening != source.next_offset(call.name.end)
            or (block and block.kind != "namespace")
        ):
            continue
        if b"template" in source.code[source.syntax.statement_span(offset).start : offset]:
            continue
        if word.startswith(b"atomic") and re.search(_NO_COLLISION, source.code[call.opening : call.closing]):
            continue
        end = re.compile(rb"\s*(?:noexcept\s*)?([{;])").match(source.code, call.closing + 1)
        if end and (end[1] == b"{" or not source.directive_at(offset)):
            yield word, offset, end[1] == b"{"


@old_survey(*_NAMES)
def defined_overloads(source: Source) -> Iterator[str]:
    return (f"project:overloads:{word.decode()}" for word, _, has_body in _declarations(source) if has_body)


@forward(*_NAMES)
def prefer_own_overloads(unit: Unit) -> None:
    for word, offset, _ in _declarations(unit.source):
        # A prototype that nothing defines repeats CUDA's, as for an editor, and must stay the same function.
        is_own = f"project:overloads:{word.decode()}" in unit.tags
        is_marked = unit.source.token_before(offset) == _MARK
        if is_own and not is_marked and unit.is_open(offset) and not unit.is_dead(offset):
            unit.insert(offset, _MARK + b" ")
            unit.require("preferred.h")
            unit.report(offset, "own-overload", f"the project's {word.decode()} now wins over HIP's")


@reverse(_MARK)
def unmark_own_overloads(unit: Unit) -> None:
    for offset in unit.source.find(_MARK):
        name = offset + len(_MARK) + 1
        if unit.is_free(offset) and unit.source.word_at(name) in _NAMES:
            unit.replace(offset, name, b"")


@forward(b"__device__")
def report_own_intrinsics(unit: Unit) -> None:
    """The renaming leaves a name alone once the project declares it, whatever the types of a call."""
    for word in unit.source.present(unit.names.words):
        row = unit.names.get(word) if word.startswith(b"__") else None
        if not row or not row.support.startswith(("half_", "simd", "conversion", "rounding", "integer")):
            continue
        for declaration in unit.model.file.declarations(word):
            offset = declaration.offset
            if (
                declaration.kind == "function"
                and declaration in unit.own.declarations(word)
                and not declaration.scope
                and unit.is_open(offset)
            ):
                message = (
                    f"{row.cuda} is the project's own here, so no call of it gets CUDA's meaning supplied"
                )
                unit.report(offset, "own-intrinsic", message)
