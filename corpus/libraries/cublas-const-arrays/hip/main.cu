#include "hip/hip_runtime.h"
#define HIPBLAS_V2
#define HIPBLAS_USE_HIP_HALF
#include <hipblas/hipblas.h>

void invert(hipblasHandle_t blas, int n, const float* const* factors, const int* pivots, float** out, int* info) {
  hipblasSgetriBatched(blas, n, (float* const*)(factors), n, (int*)(pivots), out, n, info, 4);
  hipblasSgetriBatched(blas, n, (float* const*)(out), n, nullptr, out, n, info, 4);
}

void multiply(hipblasHandle_t blas, int n, const void* one, const void* const* in, void* const* out) {
  hipblasGemmBatchedEx(blas, HIPBLAS_OP_N, HIPBLAS_OP_N, n, n, n, one, (const void**)(in), HIP_R_32F, n, (const void**)in, HIP_R_32F, n,
                      one, (void**)(out), HIP_R_32F, n, 4, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}
