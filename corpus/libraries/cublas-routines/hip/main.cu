#include "hip/hip_runtime.h"
#define HIPBLAS_V2
#define HIPBLAS_USE_HIP_HALF
#include <hipblas/hipblas.h>
#include <cstdio>

bool transform(hipblasHandle_t blas, int n, float* x, hipDoubleComplex* z, __half* h, __half* one) {
  float length;
  hipblasSetPointerMode(blas, HIPBLAS_POINTER_MODE_HOST);
  hipblasSnrm2(blas, n, x, 1, &length);
  const hipDoubleComplex i = make_hipDoubleComplex(0, length);
  hipblasZaxpy(blas, n, &i, z, 1, z + n, 1);
  hipblasStatus_t status = hipblasHgemm(blas, HIPBLAS_OP_T, HIPBLAS_OP_N, n, n, n, one, h, n, h, n, one, h, n);
  std::puts(hipblasStatusToString(status));
  return status == HIPBLAS_STATUS_SUCCESS;
}
