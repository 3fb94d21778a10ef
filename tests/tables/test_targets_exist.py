"""Every target in the tables is declared by ROCm 6.4 and 7.2, or its row says why it cannot be."""

import re

import pytest

from hipify.settings import Settings
from hipify.tables.files import read_rows
from hipify.tables.names import Name, name_table, parse_version
from scripts.tables.guards import include_guard

# libclang lists neither members nor Thrust here. test_library_headers.py compiles a use of each.
COMPILED_INSTEAD = ("member", "namespace")


def faults(rows, declared, release):
    for row in rows:
        if "switch" in row.flags:
            continue
        if not row.hip or row.support or row.kind in COMPILED_INSTEAD or "thrust" in row.hip.lower():
            continue
        is_promised = (row.since or release) <= release and not ("unproved" in row.flags and release < (7, 2))
        if is_promised and row.hip not in declared and "removed it" not in row.note:
            yield f"{row.cuda}: {row.hip} is not declared"
        elif not is_promised and row.hip in declared:
            yield f"{row.cuda}: {row.hip} is declared, but the row says that it is not"


@pytest.mark.parametrize("roc", [False, True])
def test_every_target_is_declared(roc, toolchain, declared):
    rows = name_table(Settings(roc=roc)).rows()
    assert sum(1 for row in rows if row.hip) > 5000
    assert list(faults(rows, declared, parse_version(toolchain.release))) == []


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        (Name("cudaMemcpy2D", "hipMemcpy2D__"), "is not declared"),
        (Name("cudaFree", "hipFree", since=(10, 0)), "the row says that it is not"),
    ],
)
def test_a_wrong_row_is_found(row, fault, toolchain, declared):
    (found,) = faults([row], declared, parse_version(toolchain.release))
    assert fault in found


def test_hips_headers_test_every_switch(rocm_7_2):
    text = "".join(
        path.read_text(errors="replace") for path in rocm_7_2.prefix.glob("include/hip/amd_detail/*.h")
    )
    switches = {row.hip for row in name_table(Settings()).rows() if "switch" in row.flags}
    assert switches and switches <= set(re.findall(r"defined\((\w+)\)", text))


def test_a_header_exists_from_the_release_that_its_row_names(toolchain):
    rows = read_rows("headers.tsv", 7) + read_rows("roc/headers.tsv", 7)
    release = parse_version(toolchain.release)
    promised = {hip: (parse_version(since) or release) <= release for _, hip, _, since, *_ in rows if hip}
    found = {
        hip: hip.startswith("support:") or (toolchain.prefix / "include" / hip).exists() for hip in promised
    }
    assert found == promised


def test_every_guard_is_that_of_a_mapped_header(toolchain):
    include = toolchain.prefix / "include"
    guards = {include_guard(row[1], [include]) for row in read_rows("headers.tsv", 7) if row[1]}
    assert {row[1] for row in read_rows("guards.tsv", 4)} - (guards - {""}) == set()


def test_every_tag_can_follow_struct_or_enum(toolchain, declared):
    table, release = name_table(Settings()), parse_version(toolchain.release)
    tags = [
        tag
        for cuda, tag in read_rows("tags.tsv", 2)
        if (table.get(cuda.encode()).since or release) <= release
    ]
    assert [tag for tag in tags if not declared[tag].is_tag] == []
