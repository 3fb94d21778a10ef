"""With `--warp native` a warp is a whole wavefront: `warpSize` stays, and masks have 64 bits."""

from __future__ import annotations

import re

from hipify.rules import Unit, forward
from hipify.rules.rule import Stage

_GIVE_MASKS = frozenset(
    {b"__ballot", b"__ballot_sync", b"__activemask", b"__match_any_sync", b"__match_all_sync"}
    | {b"LaneMaskLt", b"LaneMaskLe", b"LaneMaskGt", b"LaneMaskGe", b"WarpMask", b"WARP_BALLOT", b"MatchAny"}
)
_GROUP_MEMBERS = frozenset({b"ballot", b"match_any", b"match_all"})
_KEPT_WHOLE = (
    rb"(?:(?:auto|u?int64_t|size_t|long)\s+(?:const\s+)?\w+\s*=|\b__(?:popcll|ffsll|clzll)\s*\(|_sync\s*\()"
    rb"\s*(?:\w*::)*\Z"
)


@forward(b"warpSize")
def keep_warp_size(unit: Unit) -> None:
    if unit.settings.warp == "native":
        for offset in unit.source.find(b"warpSize"):
            unit.claim(offset)


@forward(*_GIVE_MASKS, *_GROUP_MEMBERS, b"asm", b"__asm__", stage=Stage.EARLY)
def report_wide_masks(unit: Unit) -> None:
    if unit.settings.warp != "native":
        return
    source = unit.source
    places = [offset for _, offset in source.find_all(_GIVE_MASKS)]
    if b"coalesced" in unit.code or b"_partition" in unit.code:  # A tile's masks keep their 32 bits.
        places += [offset for _, offset in source.find_all(_GROUP_MEMBERS) if source.is_member(offset)]
    places += [match.start() for match in re.finditer(rb"%lanemask_", unit.text)]
    for offset in places:
        if unit.is_open(offset) and not re.search(_KEPT_WHOLE, unit.code[max(0, offset - 80) : offset]):
            unit.warning(offset, "warp-native-mask", "this mask has 64 bits on a 64-lane GPU")
