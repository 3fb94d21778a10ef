#include "hipify_support/blas.h"
#include "hip/hip_runtime.h"
#define HIPBLAS_V2
#define HIPBLAS_USE_HIP_HALF
#include <hipblas/hipblas.h>

#define SHAPE HIPBLAS_OP_N, HIPBLAS_OP_N, n, n, n

void multiply(hipblasHandle_t h, int n, const void* one, void* a, hipDataType type, hipblasComputeType_t compute) {
  hipblasGemmEx(h, HIPBLAS_OP_N, HIPBLAS_OP_N, n, n, n, one, a, type, n, a, type, n, one, a, type, n,
               HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
  hipblasGemmEx(h, SHAPE, one, a, type, n, a, type, n, one, a, type, n, hipify::compute_type(type), HIPBLAS_GEMM_DEFAULT);
  hipblasGemmStridedBatchedEx(h, SHAPE, one, a, type, n, 0, a, type, n, 0, one, a, type, n, 0, 2,
                             compute, HIPBLAS_GEMM_DEFAULT);
}
