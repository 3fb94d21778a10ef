"""Every target in the tables is declared in ROCm 6.4's headers, or its row says why it cannot be."""

from pathlib import Path

import pytest

from hipify.tables.files import read_rows, table_names
from scripts.tables.declarations import resolve
from scripts.tables.guards import include_guard

TABLES = [
    table
    for table in table_names("api") + table_names("roc")
    if "/emulated_" not in table and table != "roc/headers.tsv"
]
COUNTS = Path(__file__).with_name("cuda_parameter_counts.tsv")
# libclang lists neither members nor Thrust here. test_library_headers.py compiles a use of each.
COMPILED_INSTEAD = ("member", "namespace")


@pytest.fixture(scope="module")
def cuda_counts():
    return {name: int(count) for name, count in map(str.split, COUNTS.read_text().splitlines()[1:])}


def faults(rows, declared, cuda_counts):
    for cuda, hip, kind, since, flags, _, note in rows:
        if not hip or kind in COMPILED_INSTEAD or "thrust" in hip.lower():
            continue
        if since or "unproved" in flags:
            if hip in declared:
                yield f"{cuda}: {hip} is in ROCm 6.4, but the row says that it is not"
        elif hip not in declared:
            yield f"{cuda}: {hip} is not declared"
        elif counts := {len(overload) for overload in resolve(hip, declared).overloads}:
            is_explained = note and ("differs" in flags or "benign" in flags)
            if cuda in cuda_counts and cuda_counts[cuda] not in counts and not is_explained:
                yield f"{cuda}: {hip} takes {sorted(counts)} parameters, not {cuda_counts[cuda]}"


def test_every_target_is_declared_with_matching_parameters(declared, cuda_counts):
    rows = [row for table in TABLES for row in read_rows(table, 7)]
    assert sum(1 for row in rows if row[1]) > 6000
    assert list(faults(rows, declared, cuda_counts)) == []


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        (["cudaMemcpy2D", "hipMemcpy2D__", "function", "", "", "", ""], "is not declared"),
        (["cuMemcpy2D", "hipMemcpy2D", "function", "", "", "", ""], "takes [7] parameters, not 1"),
        (["cuMemcpy2D", "hipMemcpy2D", "function", "", "differs", "", ""], "takes [7] parameters, not 1"),
        (["cudaFree", "hipFree", "function", "7.1", "", "", ""], "is in ROCm 6.4"),
    ],
)
def test_a_wrong_row_is_found(row, fault, declared, cuda_counts):
    (found,) = faults([row], declared, cuda_counts)
    assert fault in found


def test_every_header_exists(rocm):
    rows = read_rows("headers.tsv", 7) + read_rows("roc/headers.tsv", 7)
    targets = {hip for _, hip, _, since, *_ in rows if hip and not since and not hip.startswith("support:")}
    assert [target for target in sorted(targets) if not (rocm / "include" / target).exists()] == []


def test_every_guard_is_that_of_a_mapped_header(rocm):
    guards = {include_guard(row[1], [rocm / "include"]) for row in read_rows("headers.tsv", 7) if row[1]}
    assert {row[1] for row in read_rows("guards.tsv", 4)} <= guards - {""}


def test_every_tag_can_follow_struct_or_enum(declared):
    assert [tag for _, tag in read_rows("tags.tsv", 2) if not declared[tag].is_tag] == []
