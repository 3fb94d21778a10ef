"""Report each use of a namespace that ROCm has nothing of, or only a part.

Before: nvtx3::registered_string_in<Domain> name;
Reports: unsupported-name
"""

from __future__ import annotations

from hipify.rewrite import Unit, forward

_OF_NVTX_SCOPES = frozenset({b"scoped_range", b"scoped_range_in", b"rgb", b"mark"})


def _member_of(unit: Unit, offset: int) -> bytes:
    """The `b` of the `a::b` at `offset`."""
    colons = unit.source.next_offset(offset + len(unit.source.word_at(offset)))
    return unit.source.token_after(colons + 2) if unit.code.startswith(b"::", colons) else b""


@forward(b"nvtx3")
def report_nvtx_classes(unit: Unit) -> None:
    for offset in unit.uses(b"nvtx3"):
        member = _member_of(unit, offset)
        if member and member not in _OF_NVTX_SCOPES:
            name = f"nvtx3::{member.decode(errors='replace')}"
            unit.count(name, "", "nvtx")
            unit.report(
                offset,
                "unsupported-name",
                f"{name} has no counterpart in ROCm. Give scoped_range plain text.",
            )
