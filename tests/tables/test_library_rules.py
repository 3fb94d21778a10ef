"""What the library rules do under other settings and on the edges of their patterns."""

import pytest

from hipify import translate_source
from hipify.settings import Settings


def translated(code, **settings):
    return translate_source(code, path="main.cpp", settings=Settings(**settings))


def reported(code, **settings):
    found = translated(code, **settings).diagnostics
    return [(each.line, each.severity, each.code) for each in found if each.severity != "note"]


SHRINK = "#include <nccl.h>\n%s\nauto shrink = ncclCommShrink;\n#endif\n"


@pytest.mark.parametrize(
    ("guard", "rocm", "is_error"),
    [
        ("#if NCCL_VERSION_CODE >= NCCL_VERSION(2,27,0)", (6, 4), False),
        ("#if NCCL_VERSION_CODE >= NCCL_VERSION(2,27,0)", (7, 1), False),
        ("#if NCCL_VERSION_CODE >= 22700", (6, 4), False),
        ("#if NCCL_MAJOR > 2 || (NCCL_MAJOR == 2 && NCCL_MINOR >= 27)", (6, 4), False),
        ("#if NCCL_VERSION_CODE >= NCCL_VERSION(2,4,0)", (6, 4), True),
        ("#if NCCL_VERSION_CODE < NCCL_VERSION(2,27,0)", (6, 4), True),
        ("#ifdef WITH_SHRINK", (6, 4), True),
        ("#ifdef WITH_SHRINK", (10, 0), False),
    ],
)
def test_only_a_guard_that_rccl_fails_excuses_a_newer_call(guard, rocm, is_error):
    assert reported(SHRINK % guard, rocm=rocm) == [(3, "error", "needs-newer-rocm")] * is_error


def test_a_guard_that_the_chosen_rccl_passes_does_not_excuse_what_none_has():
    code = "#include <nccl.h>\n#if NCCL_MINOR >= 28\nauto f = ncclSetEncryption;\n#endif\n"
    assert reported(code) == []
    assert reported(code, rocm=(10, 0)) == [(3, "error", "unsupported-name")]


def test_rocm_7_needs_no_help_with_fp8_or_splitting():
    code = "#include <nccl.h>\nauto type = ncclFloat8e4m3;\nauto split = ncclCommSplit;\n"
    assert reported(code) == [(2, "warning", "rccl-version"), (3, "warning", "rccl-version")]
    assert reported(code, rocm=(7, 0)) == []
    assert "HIPIFY" not in translated(code, rocm=(7, 0)).code


@pytest.mark.parametrize(
    ("statement", "severity"),
    [
        ("op = 1;", "error"),
        ("if (2 == op) return;", "error"),
        ("switch (op) { case 1: return; }", "error"),
        ("op = cublasOperation_t(0);", "error"),
        ("if (!op) return;", "warning"),
        ("n = (int)op;", "warning"),
        ("op = (cublasOperation_t)(n % 3);", "warning"),
        ("if (status == 13) return;", "error"),
        ("if (status == 0 || !status) return;", None),
        ("if (op != CUBLAS_OP_N) n = op == CUBLAS_OP_T ? 1 : 0;", None),
        ("op = (cublasOperation_t)CUBLAS_OP_T;", None),
        ("status = (cublasStatus_t)n;", None),
        ("void takes(cublasOperation_t);", None),
    ],
)
def test_numbers_that_stand_for_constants(statement, severity):
    head = "void f(cublasOperation_t op, cublasStatus_t status, int n)"
    code = f"#include <cublas_v2.h>\n{head} {{\n{statement}\n}}\n"
    assert reported(code) == ([(3, severity, "enum-number")] if severity else [])


def test_an_absent_error_code_is_excused_only_in_a_comparison():
    code = "#include <cufft.h>\nbool a = r == CUFFT_LICENSE_ERROR;\nauto b = CUFFT_LICENSE_ERROR;\n"
    assert reported(code) == [(3, "error", "unsupported-name")]


def test_a_problem_in_source_for_nvrtc_is_reported_at_its_own_line():
    code = (
        '#include <nvrtc.h>\nconst char* source = R"(\n'
        '__global__ void k() {\n  __cluster_barrier_wait();\n})";\n'
        'void f(nvrtcProgram* p) { nvrtcCreateProgram(p, source, "k.cu", 0, 0, 0); }\n'
    )
    assert [(line, severity) for line, severity, _ in reported(code)] == [(4, "error")]


def test_source_for_nvrtc_is_followed_through_appends_and_macros():
    code = (
        '#include <nvrtc.h>\n#define HEAD "cuComplex a;"\n'
        'void f(nvrtcProgram* p) {\n  std::string text = "cuComplex b;\\n";\n  text += "cuComplex c;";\n'
        '  const char* other = "cuComplex d;";\n'
        '  nvrtcCreateProgram(p, text.c_str(), "", 0, 0, 0);\n'
        '  nvrtcCreateProgram(p, HEAD, "", 0, 0, 0);\n}\n'
    )
    text = translated(code).code
    assert [f"hipComplex {name}" in text for name in "abcd"] == [True, True, True, False]


def test_an_implied_header_is_added_only_for_a_use_and_under_the_same_condition():
    code = "#ifdef USE_NCCL\r\n#include <nccl.h>\r\n%s#endif\r\n"
    assert "hip_bf16" not in translated(code % "").code
    assert "<rccl/rccl.h>\r\n#include <hip/hip_bf16.h>\r\n" in translated(code % "__nv_bfloat16 x;\r\n").code


def test_helpers_for_hipblas_are_reported_when_rocblas_is_the_target():
    code = "#include <cublas_v2.h>\nauto f = cublasSgemmEx;\n"
    assert reported(code) == []
    assert reported(code, roc=True) == [(2, "error", "unsupported-name")]
