"""With `--warp native` a warp is a whole wavefront: `warpSize` stays, and masks have 64 bits.

Before (warp = "native"): __device__ void f(int v) { unsigned votes = __ballot_sync(~0u, v); }
Reports: warp-native-mask

Before (warp = "native"): __global__ void f() { __shared__ float sums[1024 / warpSize]; }
After: sums[1024 / HIPIFY_WAVEFRONT_SIZE];
"""

from __future__ import annotations

from hipify.cpp.branches import chain_words
from hipify.cpp.flow import called_name
from hipify.cpp.nodes import Node, field, operator_of, text_of, user_of, walk
from hipify.rewrite import Phase, Unit, forward, reverse
from hipify.rewrite.warp_calls import COUNT_LANES, MASKED, width_constants

_GIVE_MASKS = frozenset(
    {b"__ballot", b"__ballot_sync", b"__activemask", b"__match_any_sync", b"__match_all_sync"}
    | {b"LaneMaskLt", b"LaneMaskLe", b"LaneMaskGt", b"LaneMaskGe", b"WarpMask", b"WARP_BALLOT", b"MatchAny"}
)
_GROUP_MEMBERS = frozenset({b"ballot", b"match_any", b"match_all"})
_COALESCED = frozenset({b"coalesced_group", b"coalesced_threads", b"binary_partition", b"labeled_partition"})
_TAKE_64_BITS = MASKED | {b"__popcll", b"__ffsll", b"__clzll"}
_TAKE_32_BITS = (b"__popc", b"__clz", b"__brev")
_CONSTANT = b"HIPIFY_WAVEFRONT_SIZE"
_TAKE_CONSTANTS = frozenset({"array_declarator", "template_argument_list", "static_assert_declaration"})
_OPERANDS_FOR_32 = {b"%": 32, b"/": 32, b"&": 31, b">>": 5}


@forward(b"warpSize")
def keep_warp_size(unit: Unit) -> None:
    if unit.settings.warp == "native":
        for offset in unit.source.find(b"warpSize"):
            if not unit.own.is_declared(b"warpSize") and _may_be_constant(unit, offset):
                unit.rename(offset, _CONSTANT)
                unit.require("wavefront_size.h")
            unit.claim(offset)


def _may_be_constant(unit: Unit, offset: int) -> bool:
    source = unit.source
    if not unit.is_free(offset) or not source.may_be_global(offset):
        return False
    if macro := unit.preprocessor.macro_at(offset):
        # An `#if` reads `warpSize` as 0, and could not read a call at all.
        is_tested = any(
            macro.name in chain_words(branch) and not branch.directive.keyword.endswith(b"def")
            for branch in source.conditionals.branches
        )
        return macro.parameters is None and not is_tested
    is_constant = source.body.startswith(
        (b"const", b"static const"), unit.syntax.statement(offset).start_byte
    )
    return is_constant or any(node.type in _TAKE_CONSTANTS for node in unit.syntax.enclosing(offset))


@reverse(_CONSTANT)
def restore_warp_size(unit: Unit) -> None:
    for offset in unit.source.find(_CONSTANT):
        if unit.is_free(offset):
            unit.rename(offset, b"warpSize")


@forward(*_GIVE_MASKS, *_GROUP_MEMBERS, b"asm", b"__asm__", phase=Phase.CLAIM)
def report_wide_masks(unit: Unit) -> None:
    if unit.settings.warp != "native":
        return
    source = unit.source
    places = [offset for _, offset in source.find_all(_GIVE_MASKS)]
    if not source.words.isdisjoint(_COALESCED):  # A tile's masks keep their 32 bits.
        places += [offset for _, offset in source.find_all(_GROUP_MEMBERS) if source.is_member(offset)]
    places = [offset for offset in places if not _is_kept_whole(unit, offset)]
    for _, offset in source.find_all({b"asm", b"__asm__"}):
        places += [unit.text.find(b"%lanemask_", offset, unit.syntax.statement(offset).end_byte)]
    for offset in places:
        if offset >= 0 and unit.is_open(offset):
            unit.report(offset, "warp-native-mask", "this mask has 64 bits on a 64-lane GPU")


def _is_kept_whole(unit: Unit, offset: int) -> bool:
    call = next(filter(called_name, unit.syntax.enclosing(offset)[:4]), None)
    user = user_of(call) if call else None
    if user is None or user.parent is None:
        return False
    if user.type == "argument_list":
        return called_name(user.parent) in _TAKE_64_BITS
    if text_of(field(user.parent, "type")) == b"auto":
        return True
    kept = field(user, "left") if operator_of(user) == b"=" else field(user, "declarator")
    found = unit.model.type_of(kept)
    return found is not None and found.scalar is not None and found.scalar.size == 8


@forward(*COUNT_LANES, phase=Phase.CLAIM)
def report_counting_to_32(unit: Unit) -> None:
    """Where code beside a warp call shows that it does not hold for any width."""
    if unit.settings.warp != "native":
        return
    around = (unit.model.functions_around(offset)[-1:] for _, offset in unit.source.find_all(COUNT_LANES))
    nodes = (node for body in {each.node for found in around for each in found} for node in walk(body))
    places = [(field(node, "operator") or node).start_byte for node in nodes if _counts_32(unit, node)]
    for offset in filter(unit.is_open, [*places, *width_constants(unit.model, 32)]):
        message = "this counts 32 lanes, but with native warps a warp can have 64"
        unit.report(offset, "warp-native-width", message)


def _counts_32(unit: Unit, node: Node) -> bool:
    if node.type == "for_statement":
        first = field(node, "initializer")
        return unit.model.value_of(field(first, "declarator", "value") or field(first, "right")) == 16
    if node.type == "binary_expression" and operator_of(node) in _OPERANDS_FOR_32:
        return unit.model.value_of(field(node, "right")) == _OPERANDS_FOR_32[operator_of(node)]
    return called_name(node) in _TAKE_32_BITS
