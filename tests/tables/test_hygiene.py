"""The form that the loaders and reverse rely on."""

import re
from collections import Counter

import pytest

from hipify.tables.files import read_lines, read_rows, table_names

PLAIN = [table for table in table_names("api") if "/emulated_" not in table]
NAME_TABLES = [*PLAIN, *(table for table in table_names("roc") if table != "roc/headers.tsv")]
QUALIFIED_NAME = r"[A-Za-z_]\w*(::\w+)*"
KINDS = {"function", "type", "constant", "macro", "namespace", "member"}
FLAGS = {"alias", "unproved", "differs", "breaks", "benign"}


@pytest.mark.parametrize("table", [*NAME_TABLES, "headers.tsv", "roc/headers.tsv", "guards.tsv", "tags.tsv"])
def test_rows_are_sorted_and_unique(table):
    keys = [line.partition(b"\t")[0] for line in read_lines(table)]
    assert keys == sorted(set(keys))


@pytest.mark.parametrize("table", NAME_TABLES)
def test_cells_are_well_formed(table):
    for cuda, hip, kind, since, flags, _, note in read_rows(table, 7):
        marks = set(filter(None, flags.split(",")))
        assert re.fullmatch(QUALIFIED_NAME, cuda), cuda
        assert re.fullmatch(f"({QUALIFIED_NAME})?", hip), cuda
        assert re.fullmatch(r"(\d+\.\d+)?", since), cuda
        assert kind in KINDS and marks <= FLAGS, cuda
        assert hip or not (since or marks), cuda
        assert note or not marks & {"differs", "benign"}, cuda
        assert "differs" in marks or "breaks" not in marks, cuda


@pytest.mark.parametrize("table", NAME_TABLES)
def test_reverse_has_one_choice_in_a_library(table):
    chosen = Counter(row[1] for row in read_rows(table, 7) if row[1] and "alias" not in row[4])
    assert [hip for hip, times in chosen.items() if times > 1] == []


def test_a_name_belongs_to_one_library():
    names = Counter(row[0] for table in PLAIN for row in read_rows(table, 7))
    assert [name for name, times in names.items() if times > 1] == []


def test_no_target_is_renamed_again():
    renames = {cuda: hip for table in PLAIN for cuda, hip, *_ in read_rows(table, 7) if hip != cuda}
    assert sorted(renames.keys() & set(renames.values())) == []


def test_words_that_projects_own_are_in_no_row():
    common = {"int", "half", "min", "max", "warpSize", "float4", "size_t", "reduce", "saturate", "ballot"}
    rows = [row for table in NAME_TABLES for row in read_rows(table, 7)]
    assert [row for row in rows if row[0] in common or (row[1] in common and "alias" not in row[4])] == []


def test_a_header_with_no_counterpart_has_a_remedy():
    assert [cuda for cuda, hip, *_, note in read_rows("headers.tsv", 7) if not hip and not note] == []


@pytest.mark.parametrize(
    ("cuda", "hip"),
    [
        ("CUDA_SUCCESS", "hipSuccess"),
        ("CUDA_ERROR_INVALID_VALUE", "hipErrorInvalidValue"),
        ("CUarray", "hipArray_t"),
        ("CUmipmappedArray", "hipMipmappedArray_t"),
        ("CUstream_st", "ihipStream_t"),
        ("cuGetErrorString", "hipDrvGetErrorString"),
        ("cuLaunchKernel", "hipModuleLaunchKernel"),
        ("cuStreamCreate", "hipStreamCreateWithFlags"),
        ("cublasCaxpy_v2", "hipblasCaxpy"),
        ("nv_bfloat16", "__hip_bfloat16"),
        ("__nv_fp8_e4m3", "__hip_fp8_e4m3"),
        ("CUDNN_CROSS_CORRELATION", "miopenConvolution"),
        ("CUDNN_CONVOLUTION", ""),
    ],
)
def test_names_whose_likeliest_spelling_means_something_else(cuda, hip):
    assert [row[1] for table in PLAIN for row in read_rows(table, 7) if row[0] == cuda] == [hip]
