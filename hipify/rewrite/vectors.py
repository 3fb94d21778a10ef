"""Which of CUDA's vector types a file can meet."""

from __future__ import annotations

from hipify.facts import DeviceCode, NamesVector
from hipify.rewrite.unit import Unit


def vectors_in_view(unit: Unit) -> list[bytes]:
    """Those that its translation unit names. Without CUDA's headers, a float4 is the project's own."""
    if not unit.sees("runtime") and DeviceCode() not in unit.facts:
        return []
    return sorted(each.name.encode() for each in unit.facts if isinstance(each, NamesVector))
