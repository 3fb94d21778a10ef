"""With `--warp native` a warp is a whole wavefront: `warpSize` stays, and masks have 64 bits."""

from __future__ import annotations

import re

from hipify.rewrite import Phase, Unit, forward
from hipify.rules.warps.intrinsics import INTRINSICS

_GIVE_MASKS = frozenset(
    {b"__ballot", b"__ballot_sync", b"__activemask", b"__match_any_sync", b"__match_all_sync"}
    | {b"LaneMaskLt", b"LaneMaskLe", b"LaneMaskGt", b"LaneMaskGe", b"WarpMask", b"WARP_BALLOT", b"MatchAny"}
)
_GROUP_MEMBERS = frozenset({b"ballot", b"match_any", b"match_all"})
_COALESCED = frozenset({b"coalesced_group", b"coalesced_threads", b"binary_partition", b"labeled_partition"})
_KEPT_WHOLE = (
    rb"(?:(?:auto|u?int64_t|size_t|long)\s+(?:const\s+)?\w+\s*=|\b__(?:popcll|ffsll|clzll)\s*\(|_sync\s*\()"
    rb"\s*(?:\w*::)*\Z"
)
_COUNT_LANES = (INTRINSICS - {b"__syncwarp"}) | {b"warpSize"}
_ARITHMETIC_FOR_32 = (
    rb"[%/]\s*32[uU]?\b|&\s*(?:31|0x1[fF])[uU]?\b|>>\s*5\b|\bfor\s*\([^;()]*=\s*16\s*;"
    rb"|\b__(?:popc|clz|brev)\s*\("
)
_WIDTH_OF_32 = rb"(?i)warp_?(?:size|threads|width)\w{0,20}+[ \t=({]+32u?\b"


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
    places += [match.start() for match in re.finditer(rb"%lanemask_", unit.text)]
    for offset in places:
        if unit.is_open(offset) and not re.search(_KEPT_WHOLE, unit.code[max(0, offset - 80) : offset]):
            unit.report(offset, "warp-native-mask", "this mask has 64 bits on a 64-lane GPU")


@forward(*_COUNT_LANES, phase=Phase.CLAIM)
def report_counting_to_32(unit: Unit) -> None:
    """Where code beside a warp call shows that it does not hold for any width."""
    if unit.settings.warp != "native":
        return
    functions = {unit.old_syntax.function_span(offset) for _, offset in unit.source.find_all(_COUNT_LANES)}
    arithmetic = re.compile(_ARITHMETIC_FOR_32)
    matches = [match for span in functions if span for match in arithmetic.finditer(unit.code, *span)]
    for match in [*matches, *re.finditer(_WIDTH_OF_32, unit.code)]:
        if unit.is_open(match.start()):
            message = "this counts 32 lanes, but with native warps a warp can have 64"
            unit.report(match.start(), "warp-native-width", message)
