// Calls that hipBLAS lacks, refuses, or has with other types than cuBLAS. They serve C as well as C++.
#ifndef HIPIFY_BLAS_H
#define HIPIFY_BLAS_H
#include "platform.h"
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

#ifndef HIPBLAS_V2
#define HIPBLAS_V2
#endif
#ifndef HIPBLAS_USE_HIP_HALF
#define HIPBLAS_USE_HIP_HALF
#endif
#include <hipblas/hipblas.h>

static inline hipblasStatus_t hipifyBlasSgemmEx(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b,
                                                int m, int n, int k, const float* alpha, const void* a,
                                                hipDataType a_type, int lda, const void* b, hipDataType b_type, int ldb,
                                                const float* beta, void* c, hipDataType c_type, int ldc) {
  return hipblasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc,
                       HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

static inline hipblasStatus_t hipifyBlasCgemmEx(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b,
                                                int m, int n, int k, const hipComplex* alpha, const void* a,
                                                hipDataType a_type, int lda, const void* b, hipDataType b_type, int ldb,
                                                const hipComplex* beta, void* c, hipDataType c_type, int ldc) {
  return hipblasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc,
                       HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

static inline hipblasStatus_t hipifyBlasGemmBatchedEx_64(
    hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int64_t m, int64_t n, int64_t k,
    const void* alpha, const void* const a[], hipDataType a_type, int64_t lda, const void* const b[], hipDataType b_type,
    int64_t ldb, const void* beta, void* const c[], hipDataType c_type, int64_t ldc, int64_t count,
    hipblasComputeType_t compute_type, hipblasGemmAlgo_t algorithm) {
  return hipblasGemmBatchedEx_64(handle, op_a, op_b, m, n, k, alpha, (const void**)a, a_type, lda, (const void**)b,
                                 b_type, ldb, beta, (void**)c, c_type, ldc, count, compute_type, algorithm);
}

// hipBLAS refuses every mode of cuBLAS's but the default, which is as precise as any of them asks.
static inline hipblasStatus_t hipifyBlasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode) {
  return hipblasSetMathMode(handle, mode == HIPBLAS_XF32_XDL_MATH ? mode : HIPBLAS_DEFAULT_MATH);
}

// Where hipBLAS cannot be given a workspace it allocates one, which changes no result.
static inline hipblasStatus_t hipifyBlasSetWorkspace(hipblasHandle_t handle, void* workspace, size_t bytes) {
#if HIP_VERSION >= 70200000
  return hipblasSetWorkspace(handle, workspace, bytes);
#else
  (void)workspace, (void)bytes;
  return handle ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
#endif
}

#ifdef __cplusplus
extern "C++" {
namespace hipify {

// cuBLAS still takes a data type where it wants a compute type, as it did before CUDA 11.
constexpr hipblasComputeType_t compute_type(hipblasComputeType_t type) { return type; }
constexpr hipblasComputeType_t compute_type(hipDataType type) {
  return type == HIP_R_16F                        ? HIPBLAS_COMPUTE_16F
         : type == HIP_R_32I                      ? HIPBLAS_COMPUTE_32I
         : type == HIP_R_64F || type == HIP_C_64F ? HIPBLAS_COMPUTE_64F
                                                  : HIPBLAS_COMPUTE_32F;
}

}  // namespace hipify
}
#endif

#endif
#endif
