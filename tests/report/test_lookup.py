import json

import pytest

from hipify.tables.diagnostics import catalogue
from tests.report.commands import write


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("cudaMalloc", "cudaMalloc -> hipMalloc  [function, Runtime API]"),
        ("cudaMalloc()", "cudaMalloc -> hipMalloc"),
        ("hipStream_t", "CUstream -> hipStream_t  [type, Driver API]"),
        ("#include <cublas_v2.h>", "cublas_v2.h -> hipblas/hipblas.h  [header, cuBLAS]"),
        ("rccl/rccl.h", "nccl.h -> rccl/rccl.h"),
        ("thrust/system/cuda/memory.h", "-> thrust/system/hip/memory.h"),
        ("cudaGraphSetConditional", "-> (no counterpart)"),
        ("cudaKernel_t", "Needs ROCm 7."),
        ("__dp4a", "Adds the support header hipify_support/"),
        ("__CUDA_ARCH__", "__CUDA_ARCH__ -> HIPIFY_CUDA_ARCH"),
        ("__launch_bounds__", "is looked at by the rule language."),
    ],
)
def test_lookup(hipify, query, answer):
    run = hipify("lookup", query)
    assert run.status == 0 and answer in run.out


def test_the_preferred_source_of_a_hip_name_comes_first(hipify):
    rows = json.loads(hipify("lookup", "hipError_t", "--format", "json").out)["mappings"]
    assert [row["cuda"] for row in rows[:2]] == ["cudaError_t", "CUresult"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("cudamalloc", "cudaMalloc"), ("hipMemcopy", "hipMemcpy"), ("cuda_runtim.h", "cuda_runtime.h")],
)
def test_a_near_miss_gets_a_suggestion(hipify, typed, meant):
    run = hipify("lookup", "cudaFree", typed)
    assert run.status == 2 and f"did you mean {meant}" in run.err
    assert "hipFree" in run.out


def test_lookup_follows_roc_and_the_users_map(hipify):
    assert "-> rocblas_sgemm" in hipify("lookup", "cublasSgemm", "--roc").out
    write(".", {"map.toml": '[names]\ncudaMalloc = "poolMalloc"\n'})
    assert hipify("lookup", "cudaMalloc", "--map", "map.toml").out.startswith("cudaMalloc -> poolMalloc")


def test_explain(hipify):
    entry = catalogue()["unsupported-name"]
    printed = " ".join(hipify("explain", "[unsupported-name]").out.split())
    assert printed == f"unsupported-name (error): {entry.summary} Cause: {entry.cause} Remedy: {entry.remedy}"
    assert [line.split()[0] for line in hipify("explain").out.splitlines()] == list(catalogue())
    misspelled = hipify("explain", "unsuported-name")
    assert misspelled.status == 2 and "did you mean unsupported-name" in misspelled.err
