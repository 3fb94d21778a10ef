"""Report each use of a namespace that ROCm has nothing of, or only a part.

Before: nvtx3::registered_string_in<Domain> name;
Reports: unsupported-name
"""

from __future__ import annotations

from hipify.facts import Includes
from hipify.rewrite import Unit, forward

_OF_NVTX_SCOPES = frozenset({b"scoped_range", b"scoped_range_in", b"rgb", b"mark"})


def _member_of(unit: Unit, offset: int) -> bytes:
    """The `b` of the `a::b` at `offset`."""
    colons = unit.source.next_offset(offset + len(unit.source.word_at(offset)))
    return unit.source.token_after(colons + 2) if unit.code.startswith(b"::", colons) else b""


@forward(b"wmma", b"nvcuda")
def report_tensor_cores(unit: Unit) -> None:
    """The tables see `nvcuda::wmma`, but not the `wmma` that follows `using namespace nvcuda`."""
    if b"nvcuda" not in unit.source.words and Includes("mma.h") not in unit.facts:
        return
    lines = set()
    for offset in unit.uses(b"wmma"):
        member, (line, _) = _member_of(unit, offset), unit.source.position(offset)
        if member and unit.source.token_before(offset) != b"::":
            unit.claim(offset)
        if member and line not in lines and unit.source.token_before(offset) != b"::":
            lines.add(line)
            unit.count("nvcuda::wmma", "", "wmma")
            unit.report(
                offset, "tensor-cores", f"wmma::{member.decode(errors='replace')} needs a port to rocWMMA"
            )
    for offset in unit.uses(b"nvcuda"):
        if not _member_of(unit, offset):
            unit.report(offset, "tensor-cores", "HIP has no namespace nvcuda")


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
