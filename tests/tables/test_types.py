"""Each target takes CUDA's argument types and has CUDA's order of members, or its row says otherwise."""

from pathlib import Path

import pytest

from hipify.settings import Settings
from hipify.tables.names import name_table, parse_version
from scripts.tables.calls import Signature, refused
from scripts.tables.declarations import resolve
from scripts.tables.libraries import ROC_LIBRARIES
from scripts.tables.rows import read_input
from scripts.tables.verdicts import moved_members
from tests.support_headers import write_headers

HERE = Path(__file__).parent
# The device's helpers are overloads and templates, which tests/device_code replays.
ON_DEVICE = ("atomics", "half", "intrinsics", "warps")


@pytest.fixture(scope="module")
def signatures():
    lines = (HERE / "cuda_signatures.tsv").read_text().splitlines()[1:]
    return {
        name: Signature(result, tuple(rest)) for name, result, *rest in (line.split("\t") for line in lines)
    }


def in_release(rows, toolchain):
    release = parse_version(toolchain.release)
    usable = (row for row in rows if row.hip and (row.since or release) <= release)
    return [row for row in usable if "unproved" not in row.flags or toolchain.release != "6.4"]


def unexplained(rows):
    return [row for row in rows if row.flags.isdisjoint({"differs", "benign"})]


@pytest.mark.parametrize("roc", [False, True])
def test_every_function_and_wrapper_takes_cudas_arguments(roc, toolchain, signatures, tmp_path):
    every = name_table(Settings(roc=roc)).rows()
    rows = in_release(every, toolchain)
    names = {row.cuda: "" for row in every} | {row.cuda: row.hip for row in rows}
    calls = {
        row: (row.hip, types)
        for row in unexplained(rows)
        if row.cuda in signatures and row.library not in ON_DEVICE
        if not roc or (row.library in ROC_LIBRARIES and not row.support)
        if (types := signatures[row.cuda].translated(names))
    }
    assert len(calls) > (300 if roc else 1500)
    folder = write_headers(tmp_path)
    headers = sorted({folder / row.support for row in rows if row.support and row.library not in ON_DEVICE})
    faults = refused(list(calls.values()), toolchain.prefix, headers)
    assert [row.cuda for index, row in enumerate(calls) if index in faults] == []


def test_a_missing_const_or_another_type_is_found(rocm_6_4):
    calls = [
        ("hipFree", Signature("hipError_t", ("void *",))),
        ("hipFree", Signature("hipError_t", ("const void *",))),
        ("hipMemGetInfo", Signature("hipError_t", ("size_t *", "long *"))),
        ("hipFree", Signature("const char *", ("void *",))),
    ]
    assert refused(calls, rocm_6_4.prefix) == {1: 1, 2: 2, 3: 0}


def test_every_struct_has_cudas_order(toolchain, declared):
    members = {name: cell.split(",") for name, cell in read_input(HERE / "cuda_members.tsv", 2)}
    rows = unexplained(in_release(name_table(Settings()).rows(), toolchain))
    structs = {
        row.cuda: resolve(row.hip, declared) for row in rows if row.cuda in members and not row.support
    }
    assert len(structs) > 150
    assert [name for name, theirs in structs.items() if moved_members(members[name], theirs.members)] == []
    assert "value" in moved_members(members["cudaMemsetParams"], declared["hipMemsetParams"].members)
