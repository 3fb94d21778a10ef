"""A name maps to its namesake in ROCm, where it has one.

No run can tell `MaxGridDimY` from `MaxGridDimZ`: every GPU gives one value for both.
"""

import re
from collections import defaultdict

import pytest

from hipify.settings import Settings
from hipify.tables.names import name_table

ABBREVIATIONS = {"dev": "device", "attr": "attribute"}


def meaning(name):
    """One for `cudaDevAttrWarpSize`, `CU_DEVICE_ATTRIBUTE_WARP_SIZE` and `hipDeviceAttributeWarpSize`."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", re.sub(r"(?i)^_*(cuda|cu|hip|roc|nv)", "", name))
    return "".join(ABBREVIATIONS.get(word.lower(), word.lower()) for word in words)


def can_have_a_namesake(row):
    # ROCm has one prefix for the runtime's calls and the driver's, and one tag for a handle and its struct.
    return row.kind != "type" and (row.kind, row.library) != ("function", "driver")


@pytest.mark.parametrize("roc", [False, True])
def test_no_row_passes_over_a_namesake(roc):
    rows = [row for row in name_table(Settings(roc=roc)).rows() if row.hip and not row.emulated]
    targets = defaultdict(set)
    for row in rows:
        targets[row.kind, meaning(row.hip)].add(row.hip)
    namesakes = {row: targets[row.kind, meaning(row.cuda)] for row in rows if can_have_a_namesake(row)}
    assert sum(map(bool, namesakes.values())) > 2000
    assert [(row.cuda, row.hip) for row, found in namesakes.items() if found and row.hip not in found] == []
