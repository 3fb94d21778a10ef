"""Make the project's own branches for HIP count 32 lanes, as the translated code around them does.

Before:
    #ifdef __HIP_PLATFORM_AMD__
    constexpr int lanes = 64;
    #else
    constexpr int lanes = 32;
    #endif
    __device__ int last(int v) { return __shfl_sync(~0u, v, lanes - 1); }
After: constexpr int lanes = HIPIFY_INSTEAD_OF(32, 64);
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.expressions import arguments_of
from hipify.cpp.flow import called_name
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, declared_name, field, operator_of, span_of, text_of, user_of, walk
from hipify.edits import Span
from hipify.facts import Fact
from hipify.rewrite import Phase, Unit, forward, reverse, survey
from hipify.rewrite.small_edits import keep_only
from hipify.rewrite.warp_calls import (
    INSTEAD_OF,
    INTRINSICS,
    intrinsic_uses,
    is_width_name,
    our_name,
    width_constants,
)

_WAVEFRONT_SIZES = frozenset({b"__AMDGCN_WAVEFRONT_SIZE", b"__AMDGCN_WAVEFRONT_SIZE__"})
# The width, the last lane, the width's logarithm and the mask of all lanes.
_FOR_32_LANES = {64: 32, 63: 31, 6: 5, (1 << 64) - 1: (1 << 32) - 1}
_BUILT_IN = b"__builtin_amdgcn_"
_ACROSS_LANES = b"permute swizzle dpp readlane readfirstlane ballot mbcnt permlane mfma wavefrontsize".split()


class UsesCudaWarps(Fact, frozen=True):
    """It counts the lanes of a warp outside branches for HIP."""


def _lane_counts(model: Model) -> Iterator[tuple[bytes, int]]:
    source = model.source
    yield from intrinsic_uses(source)
    yield from ((b"warpSize", at) for at in source.find(b"warpSize") if not source.is_member(at))


@survey(*INTRINSICS, b"warpSize")
def uses_cuda_warps(model: Model) -> Iterator[Fact]:
    if not all(model.branches.is_hip_only(offset) for _, offset in _lane_counts(model)):
        yield UsesCudaWarps()


@forward(phase=Phase.CLAIM, on_hip=True)
def count_32_lanes(unit: Unit) -> None:
    if unit.settings.warp == "native" or UsesCudaWarps() not in unit.facts:
        return
    if unit.written_for_hip:
        _report(unit, list(width_constants(unit.model, 64)) if unit.context.role == "header" else [])
    elif any(_is_for_hip(unit, branch.start) for branch in unit.source.conditionals.branches):
        _narrow_constants(unit)
        _narrow_calls(unit)


def _is_for_hip(unit: Unit, offset: int) -> bool:
    return unit.branches.is_hip_only(offset) and unit.is_free(offset) and not unit.is_dead(offset)


def _narrow_constants(unit: Unit) -> None:
    """Those that are 64 for HIP and 32 for CUDA, or named as a width; and then those that go with them."""
    starts = (at for text in (b"3", b"5", b"6", b"0x") for at in unit.source.find_text(text))
    literals = {node for at in starts if (node := unit.syntax.enclosing(at)[0]).type == "number_literal"}
    defined = [
        (name, unit.model.value_of(each), each) for each in literals if (name := _name_for(unit, each))
    ]
    in_cuda = {
        (name, value) for name, value, node in defined if not unit.branches.is_hip_only(node.start_byte)
    }
    wide = [
        (span_of(node), narrow)
        for name, value, node in defined
        if (narrow := _FOR_32_LANES.get((value or 0) % (1 << 64))) and _is_for_hip(unit, node.start_byte)
        if (name, narrow) in in_cuda or (value == 64 and is_width_name(name))
    ]
    for word, at in unit.source.find_all(_WAVEFRONT_SIZES):
        if _is_for_hip(unit, at) and unit.source.is_code(at) and not _is_narrowed(unit, at):
            wide.append((Span(at, at + len(word)), 32))
    for span, narrow in wide if any(narrow == 32 for _, narrow in wide) else ():
        unit.wrap(*span, INSTEAD_OF + (b"(%d, " if narrow <= 32 else b"(%#xull, ") % narrow, b")")
        unit.require("warp_size.h")
        unit.report(span.start, "warp-emulated", "this branch for HIP now counts 32 lanes, as the rest does")


def _is_narrowed(unit: Unit, offset: int) -> bool:
    return any(called_name(node) == INSTEAD_OF for node in unit.syntax.enclosing(offset)[:3])


def _name_for(unit: Unit, literal: Node) -> bytes:
    """The macro, variable, enumerator or function whose whole value a literal is."""
    user, macro = user_of(literal), unit.preprocessor.macro_at(literal.start_byte)
    if macro and [token for token in macro.body if token not in b"()"] == [text_of(literal)]:
        return macro.name
    if user and user.type == "initializer_list" and user.named_child_count == 1:
        user = user.parent
    if user and user.type == "return_statement" and (function := unit.model.function_at(literal.start_byte)):
        return function.name
    if user and user.type in ("init_declarator", "field_declaration", "enumerator"):
        return text_of(field(user, "name") or declared_name(field(user, "declarator")))
    return b""


def _narrow_calls(unit: Unit) -> None:
    source = unit.source
    words = {w for w in source.words if w.startswith(_BUILT_IN) and any(part in w for part in _ACROSS_LANES)}
    left = [at for _, at in source.find_all(words | {b"__lane_id"}) if _is_for_hip(unit, at)]
    for word, offset in _lane_counts(unit.model):
        if not _is_for_hip(unit, offset) or not source.is_code(offset) or unit.own.is_overloaded(word):
            continue
        macro, function = unit.preprocessor.macro_at(offset), unit.model.function_at(offset)
        if (macro or function) and (macro.name if macro else function and function.name) in INTRINSICS:
            continue  # The project's stand-in for an intrinsic, which no call reaches any more.
        if word == b"warpSize" and unit.is_own(offset):
            continue
        code = function.node if function else unit.syntax.statement(offset)
        if any(code.start_byte <= at < code.end_byte for at in left) or _spells_out_64_lanes(unit, code):
            left.append(offset)
        elif not unit.model.file.declaration_at(offset):
            unit.rename(offset, b"hipify_warp_size" if word == b"warpSize" else our_name(word))
            unit.require("warp_size.h" if word == b"warpSize" else "warp_intrinsics.h")
            unit.report(
                offset, "warp-emulated", f"in this branch for HIP, {word.decode()} now counts 32 lanes"
            )
    _report(unit, left)


def _spells_out_64_lanes(unit: Unit, code: Node) -> bool:
    """Such as `& 63`, or a shuffle by 32."""
    for node in walk(code):
        user = user_of(node) if node.type == "number_literal" else None
        if user is None or not unit.branches.is_hip_only(node.start_byte):
            continue
        value = unit.model.value_of(node)
        if value == 32:
            is_width = user.parent is not None and arguments_of(user.parent)[2:][-1:] == [node]
            is_masked = user.parent is not None and called_name(user.parent).endswith(b"_sync")
            is_narrow = (is_width and user.named_child_count > 2 + is_masked) or operator_of(user) in (
                b"%",
                b"/",
                b"<",
            )
            if not is_narrow:
                return True
        is_wide = value in (63, 64) or (value == 6 and operator_of(user) == b">>")
        if is_wide and not is_width_name(_name_for(unit, node)):
            return True
    return False


def _report(unit: Unit, offsets: list[int]) -> None:
    first_in_line = {unit.source.position(offset)[0]: offset for offset in sorted(offsets, reverse=True)}
    for offset in first_in_line.values():
        message = "this code for HIP counts a wavefront's lanes, but the translated code counts 32"
        unit.report(offset, "warp-width-mixed", message)


@reverse(INSTEAD_OF)
def restore(unit: Unit) -> None:
    for call in unit.calls(INSTEAD_OF):
        if len(call.arguments) == 2:
            keep_only(unit, call.span, call.arguments[1])
