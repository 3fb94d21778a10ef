"""Uses of vectors that rely on their being plain structs: `struct float4`, bindings, constants, layout."""

from __future__ import annotations

import re

from hipify.edits import Span
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import delete_with_space
from hipify.rules.language.variables import type_names
from hipify.rules.language.vector_types import VECTORS, vectors_in_view

_STRUCTS = frozenset(name for name, plain in VECTORS.items() if name == plain)
_OVERALIGNED = frozenset(b"double4 long4 ulong4 longlong4 ulonglong4".split())
_BINDING = rb"auto\s*&{0,2}\s*\[[\w\s,]+\]\s*[=:]\s*([^;]{1,200}?)\s*[;)]"
_NEEDS_A_CONSTANT = rb"\b(?:static_assert|constexpr|case|__shared__|__launch_bounds__)\b[^;{]*\Z"


@forward(*_STRUCTS)
def drop_struct_keyword(unit: Unit) -> None:
    """HIP's names are aliases of a template."""
    source = unit.source
    for offset in source.find(b"struct") if vectors_in_view(unit) else ():
        name = source.token_after(offset + len(b"struct"))
        end = source.next_offset(offset + len(b"struct")) + len(name)
        if name not in _STRUCTS or source.token_after(end) in (b"{", b":") or not unit.is_open(offset):
            continue
        if source.token_after(end) == b";" and source.token_before(offset) != b"typedef":
            unit.replace(offset, end - len(name), b"using ::")
            unit.require("vectors.h")
        else:
            delete_with_space(unit, offset, offset + len(b"struct"))


@reverse(b"using")
def restore_declarations(unit: Unit) -> None:
    for match in re.finditer(rb"(using ::)(\w+);", unit.code):
        if match[2] in _STRUCTS and not unit.source.brackets.block_at(match.start()):
            unit.replace(*match.span(1), b"struct ")


@forward(b"auto")
def report_bindings(unit: Unit) -> None:
    vectors = vectors_in_view(unit)
    for match in re.finditer(_BINDING, unit.code) if vectors else ():
        names = [name.removesuffix(b" *") for name in type_names(unit, Span(*match.span(1)))]
        is_made = match[1].startswith(b"make_") and match[1][5:].partition(b"(")[0] in vectors
        if (is_made or any(name in vectors for name in names)) and unit.is_open(match.start()):
            unit.report(match.start(), "vector-not-aggregate", "a binding cannot take HIP's vectors apart")


@forward(b"constexpr")
def report_constant_components(unit: Unit) -> None:
    vectors = vectors_in_view(unit)
    for match in re.finditer(rb"constexpr\s+(?:const\s+|static\s+)*(\w+)\s+(\w+)\s*[={]", unit.code):
        for offset in unit.source.find(match[2]) if match[1] in vectors else ():
            is_read = unit.source.token_after(offset + len(match[2])) == b"."
            before = unit.code[max(0, offset - 200) : offset]
            if is_read and re.search(_NEEDS_A_CONSTANT, before) and unit.is_open(offset):
                unit.report(offset, "vector-not-aggregate", "a component of HIP's vectors is not a constant")


@forward(*_OVERALIGNED)
def report_alignment(unit: Unit) -> None:
    for name, offset in unit.source.find_all(_OVERALIGNED) if vectors_in_view(unit) else ():
        block = unit.source.brackets.block_at(offset)
        is_value = re.compile(rb"\s+\w+\s*[;,\[={]").match(unit.code, offset + len(name))
        statement = unit.code[unit.old_syntax.statement_span(offset).start : offset] if is_value else b"("
        is_member = block and block.kind == "class" and not re.search(rb"\(|typedef|static", statement)
        if is_member and unit.is_open(offset):
            message = (
                f"{name.decode()} is aligned to 32 bytes in HIP and to 16 in CUDA, so this layout differs"
            )
            unit.report(offset, "vector-alignment", message)
