"""With `--warp native` a warp is a whole wavefront: `warpSize` stays, and masks have 64 bits.

Before (warp = "native"): __device__ void f(int v) { unsigned votes = __ballot_sync(~0u, v); }
Reports: warp-native-mask
"""

from __future__ import annotations

from hipify.cpp.flow import called_name
from hipify.cpp.nodes import Node, field, operator_of, text_of, user_of, walk
from hipify.rewrite import Phase, Unit, forward
from hipify.rewrite.warp_calls import COUNT_LANES, MASKED, width_constants

_GIVE_MASKS = frozenset(
    {b"__ballot", b"__ballot_sync", b"__activemask", b"__match_any_sync", b"__match_all_sync"}
    | {b"LaneMaskLt", b"LaneMaskLe", b"LaneMaskGt", b"LaneMaskGe", b"WarpMask", b"WARP_BALLOT", b"MatchAny"}
)
_GROUP_MEMBERS = frozenset({b"ballot", b"match_any", b"match_all"})
_COALESCED = frozenset({b"coalesced_group", b"coalesced_threads", b"binary_partition", b"labeled_partition"})
_TAKE_64_BITS = MASKED | {b"__popcll", b"__ffsll", b"__clzll"}
_TAKE_32_BITS = (b"__popc", b"__clz", b"__brev")
_OPERANDS_FOR_32 = {b"%": 32, b"/": 32, b"&": 31, b">>": 5}


@forward(b"warpSize")
def keep_warp_size(unit: Unit) -> None:
    if unit.settings.warp == "native":
        for offset in unit.source.find(b"warpSize"):
            unit.claim(offset)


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
