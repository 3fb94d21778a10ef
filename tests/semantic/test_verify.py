import json

from tests.report.commands import write

KERNEL = """\
#include <util.h>
__global__ void k(int *p) {
#ifdef __CUDA_ARCH__
  *p = __dp4a(*p, WIDTH, twice(1));
#endif
}
"""
PROJECT = {"app/k.cu": KERNEL, "include/util.h": "__device__ inline int twice(int n) { return 2 * n; }\n"}


def errors(run):
    return [
        (each["path"], each["line"], each["column"], each["code"])
        for each in json.loads(run.out)["diagnostics"]
    ]


def test_device_code_passes_with_its_macros_and_fails_at_the_cuda_line_without(hipify, rocm):
    write("src", PROJECT)
    hipify("translate", "src", "-o", "out", "--rename")
    assert hipify("verify", "src", "out", "-DWIDTH=2") == (0, "", "hipify: parsed 1 file: 0 errors\n")
    failed = hipify("verify", "src", "out")
    assert failed.status == 1
    assert "src/app/k.cu:4:19: error: use of undeclared identifier 'WIDTH' [verify-failed]" in failed.err


def test_errors_in_headers_and_missing_headers_are_reported_once(hipify, rocm):
    header = "#include <cuda_runtime_api.h>\ninline void stop() { cudaFree(0); cudaFree(1, 2); }\n"
    sources = dict.fromkeys(("a.cpp", "b.cpp"), '#include "stop.h"\n')
    write("src", sources | {"stop.h": header, "c.c": "\n#include <absent.h>\nAbsent x;\n"})
    hipify("translate", "src", "-o", "out")
    assert errors(hipify("verify", "src", "out", "--format", "json")) == [
        ("c.c", 2, 10, "verify-header-missing"),
        ("stop.h", 2, 35, "verify-failed"),
    ]


def test_include_folders_in_the_sources_mean_those_of_the_output(hipify, rocm):
    write(
        "src", {"a.c": "#include <api.h>\n", "inc/api.h": "#include <cuda_runtime_api.h>\ncudaError_t e;\n"}
    )
    hipify("translate", "src", "-o", "out")
    assert hipify("verify", "src", "out", "-I", "src/inc").status == 0


def test_what_it_needs_is_named(hipify, monkeypatch):
    write("src", PROJECT)
    assert "run hipify translate first" in hipify("verify", "src", "out").err
    hipify("translate", "src", "-o", "out")
    monkeypatch.setenv("ROCM_PATH", "nowhere")
    monkeypatch.delenv("HIP_PATH", raising=False)
    without_rocm = hipify("verify", "src", "out")
    assert without_rocm.status == 2 and "set ROCM_PATH" in without_rocm.err
    write("src", {"new.cu": ""})
    assert "out/new.cu does not exist" in hipify("verify", "src", "out").err
