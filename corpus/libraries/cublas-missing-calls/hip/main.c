#include "hipify_support/blas.h"
#define HIPBLAS_V2
#define HIPBLAS_USE_HIP_HALF
#include <hipblas/hipblas.h>

hipblasStatus_t square(hipblasHandle_t blas, int n, const void* halves, float* out, void* room) {
  const float one = 1, zero = 0;
  hipifyBlasSetWorkspace(blas, room, 1 << 20);
  return hipifyBlasSgemmEx(blas, HIPBLAS_OP_N, HIPBLAS_OP_N, n, n, n, &one, halves, HIP_R_16F, n, halves, HIP_R_16F, n,
                       &zero, out, HIP_R_32F, n);
}
