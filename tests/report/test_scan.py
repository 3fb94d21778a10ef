import json
import os
from pathlib import Path

from tests.corpus import read_tree
from tests.report.commands import PORTABLE, UNSUPPORTED_CALL, write

PROJECT = {
    "main.cu": PORTABLE,
    "blas.cpp": "#include <cublas_v2.h>\ncublasHandle_t handle;\n",
    "graph.cu": UNSUPPORTED_CALL + UNSUPPORTED_CALL.replace("launch", "again"),
    "image.cpp": "#include <npp.h>\n",
    "README": "cudaMalloc",
}


def summary(hipify, files, *options):
    write("src", files)
    return json.loads(hipify("scan", "src", "--format", "json", *options).out)["summary"]


def test_shares_by_library_and_by_file(hipify):
    found = summary(hipify, PROJECT)
    assert (found["automatic"], found["uses"]) == (5, 8)
    assert [tuple(row.values()) for row in found["libraries"]] == [
        ("runtime", 3, 5),
        ("cublas", 2, 2),
        ("npp", 0, 1),
    ]
    assert [(row["path"], row["automatic"], row["uses"], row["errors"]) for row in found["files"]] == [
        ("graph.cu", 0, 2, 2),
        ("image.cpp", 0, 1, 1),
        ("blas.cpp", 2, 2, 0),
        ("main.cu", 3, 3, 0),
    ]


def test_errors_come_before_warnings_and_the_commonest_first(hipify):
    warned = "#include <cuda_runtime.h>\n" + "#if CUDART_VERSION > 9000\n#error too new\n#endif\n" * 5
    causes = summary(hipify, PROJECT | {"version.cu": warned})["causes"]
    assert [(cause["code"], cause["places"]) for cause in causes[:2]] == [
        ("unsupported-name", 2),
        ("unsupported-header", 1),
    ]
    assert [cause["severity"] for cause in causes] == ["error", "error", "warning"]
    assert all(cause["remedy"] for cause in causes)


def test_an_error_with_no_name_lowers_the_share(hipify):
    found = summary(
        hipify, {"a.cu": "#include <cuda_runtime.h>\n__global__ void __cluster_dims__(2) k() {}\n"}
    )
    assert 0 < found["automatic"] < found["uses"]


def test_what_hip_never_compiles_needs_no_person_and_no_newer_rocm(hipify):
    skipped = f"#if 0\n{UNSUPPORTED_CALL}cudaKernel_t value;\n#endif\n"
    found = summary(hipify, {"a.cu": PORTABLE + skipped})
    assert (found["automatic"], found["uses"], found["oldest_rocm"]) == (3, 3, "6.4")


def test_packages_follow_the_libraries(hipify):
    assert summary(hipify, PROJECT)["packages"] == {
        "amd": ["hipblas-dev", "rocm-hip-runtime-dev"],
        "debian": ["hipcc", "libamdhip64-dev", "libhipblas-dev"],
    }
    assert "rocblas-dev" in summary(hipify, PROJECT, "--roc")["packages"]["amd"]
    assert "rocthrust-dev" in summary(hipify, {"sort.cu": "#include <thrust/sort.h>\n"})["packages"]["amd"]


def test_the_oldest_rocm_is_the_one_that_removes_the_errors(hipify):
    assert summary(hipify, PROJECT)["oldest_rocm"] == "6.4"
    files = dict.fromkeys(PROJECT, "") | {"a.cu": "cudaKernel_t value;\n"}
    found = summary(hipify, files)
    assert [cause["code"] for cause in found["causes"]] == ["needs-newer-rocm"]
    assert found["needs_newer_rocm"] == {"cudaKernel_t": found["oldest_rocm"]}
    raised = summary(hipify, files, "--rocm", found["oldest_rocm"])
    assert (raised["causes"], raised["oldest_rocm"]) == ([], found["oldest_rocm"])


def test_a_fast_atomic_is_an_opportunity_and_no_problem(hipify):
    found = summary(hipify, {"a.cu": "__global__ void add(float *sum) { atomicAdd(sum, 1.f); }\n"})
    assert (found["causes"], [each["code"] for each in found["opportunities"]]) == (
        [],
        ["fast-atomic-possible"],
    )
    assert "Opportunities\n  note:" in hipify("scan", "src").out


def test_the_text_report_writes_nothing(hipify):
    write("src", PROJECT)
    before = read_tree(Path())
    run = hipify("scan", "src")
    assert (run.status, read_tree(Path())) == (0, before)
    assert run.out.startswith("62.5% of CUDA uses translate by themselves (5 of 8).\n")
    for expected in ("60.0%     5     2  Runtime API", "src/graph.cu:1: cudaGraphSetConditional", "Remedy: "):
        assert expected in run.out
    assert hipify("scan", "src", "--strict").status == 1


def test_a_tree_with_no_cuda(hipify):
    write("src", {"a.cpp": "int main() {}\n"})
    assert hipify("scan", "src", "--html", "r.html")[:2] == (
        0,
        "No CUDA was found: there is nothing to port.\n",
    )
    assert os.path.isfile("r.html")


def test_the_page_does_not_replace_a_source(hipify):
    write("src", PROJECT)
    assert hipify("scan", "src", "--html", "src/main.cu").status == 2
    assert Path("src/main.cu").read_text() == PORTABLE
