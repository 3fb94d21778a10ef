"""The small tables that follow from the name rows."""

from __future__ import annotations

from collections import Counter, defaultdict

from scripts.tables.calls import signature
from scripts.tables.declarations import Declarations, resolve
from scripts.tables.rows import Row, table_text


def tag_table(rows: list[Row], cuda: Declarations, hip: Declarations) -> str:
    """The names that can follow `struct` or `enum` where their counterparts cannot, with the tag that can."""
    lines = []
    for row in rows:
        if row.cuda in cuda and cuda[row.cuda].is_tag and row.hip in hip and not resolve(row.hip, hip).is_tag:
            tag = hip[row.hip].means
            if tag in hip and hip[tag].is_tag and "alias" not in row.flags:
                lines.append(f"{row.cuda}\t{tag}")
    return table_text("#cuda\thip tag", lines)


def renumbered_table(rows: list[Row], cuda: Declarations, hip: Declarations) -> str:
    """The enumerations whose constants have other values in ROCm, with the CUDA values that changed."""
    changed: dict[str, set[int]] = defaultdict(set)
    sizes = Counter(declared.means for declared in cuda.values() if declared.value is not None)
    for row in rows:
        if row.cuda in cuda and row.hip in hip:
            source, target = cuda[row.cuda], resolve(row.hip, hip)
            if source.value is not None and target.value not in (None, source.value):
                changed[source.means].add(source.value)
    # Where one in ten or fewer differ, they are the count at the end and constants that nothing returns.
    changed = {name: values for name, values in changed.items() if len(values) * 10 > sizes[name]}
    lines = []
    for row in rows:
        if row.hip and row.kind == "type" and row.cuda in cuda:
            values = changed.get(row.cuda) or changed.get(cuda[row.cuda].means)
            lines += [f"{row.cuda}\t{','.join(map(str, sorted(values)))}"] if values else []
    return table_text("#cuda\tvalues", lines)


def signature_table(names: set[str], cuda: Declarations) -> str:
    """The tests compare this and the next with ROCm's headers, on machines without CUDA's libraries."""
    found = {name: signature(resolve(name, cuda)) for name in names & cuda.keys()}
    lines = ("\t".join((name, types.result, *types.parameters)) for name, types in found.items() if types)
    return table_text("#cuda\tresult\tparameters", lines)


def member_table(names: set[str], cuda: Declarations) -> str:
    found = {name: resolve(name, cuda).members for name in names & cuda.keys()}
    return table_text("#cuda\tmembers", (f"{name}\t{','.join(each)}" for name, each in found.items() if each))
