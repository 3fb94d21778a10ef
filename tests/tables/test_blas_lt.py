"""cuBLASLt's tuning attributes stop short of hipBLASLt, which would refuse them."""

from hipify import translate_source
from tests.corpus import output_of

CUDA = """#include <cublasLt.h>
#include <cstdio>
int main() {
  cublasLtMatmulDesc_t product;
  cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  const auto set = [&](cublasLtMatmulDescAttributes_t what, auto value) {
    printf("%d ", !cublasLtMatmulDescSetAttribute(product, what, &value, sizeof value));
  };
  set(CUBLASLT_MATMUL_DESC_SCALE_TYPE, CUDA_R_32F);
  set(CUBLASLT_MATMUL_DESC_SCALE_TYPE, CUDA_R_16F);
  set(CUBLASLT_MATMUL_DESC_FAST_ACCUM, int8_t(1));
  set(CUBLASLT_MATMUL_DESC_FAST_ACCUM, 1);
  set(CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T);
  int8_t fast = 0;
  size_t written = 0, bytes = 256;
  cublasLtMatmulDescGetAttribute(product, CUBLASLT_MATMUL_DESC_FAST_ACCUM, &fast, 1, &written);
  printf("%d %zu ", fast, written);
  cublasLtMatmulPreferenceOpaque_t wish;
  cublasLtMatmulPreferenceInit(&wish);
  cublasLtMatmulPreferenceSetAttribute(&wish, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, &bytes, 4);
  cublasLtMatmulPreferenceSetAttribute(&wish, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &bytes, 8);
}
"""
STAND_IN = """
#define SUCCEED(...) { return __VA_ARGS__, HIPBLAS_STATUS_SUCCESS; }
static hipblasLtMatmulDescOpaque_t only;
hipblasStatus_t hipblasLtMatmulDescCreate(hipblasLtMatmulDesc_t* made, hipblasComputeType_t, hipDataType)
    SUCCEED(*made = &only)
hipblasStatus_t hipblasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t, hipblasLtMatmulDescAttributes_t what,
    const void*, size_t) SUCCEED(printf("[%d] ", what))
hipblasStatus_t hipblasLtMatmulPreferenceSetAttribute(hipblasLtMatmulPreference_t,
    hipblasLtMatmulPreferenceAttributes_t what, const void*, size_t) SUCCEED(printf("[%d]", what))
"""


def test_only_what_hipblaslt_knows_reaches_it(rocm_7_2, need, tmp_path):
    result = translate_source(CUDA, path="main.cpp")
    assert result.diagnostics == ()
    (tmp_path / "main.cpp").write_text(result.code + STAND_IN)
    flags = [
        "-w",
        "-D__HIP_PLATFORM_AMD__",
        f"-I{rocm_7_2.prefix}/include",
        "-Wl,--unresolved-symbols=ignore-all",
    ]
    output_of([need("g++"), "main.cpp", *flags, "-no-pie", "-o", "main"], tmp_path)
    assert output_of(["./main"], tmp_path) == "1 0 1 0 [0] 1 1 1 [1]"
