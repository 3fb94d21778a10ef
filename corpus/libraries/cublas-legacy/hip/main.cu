#include "hip/hip_runtime.h"
#define HIPBLAS_V2
#define HIPBLAS_USE_HIP_HALF
#include <hipblas/hipblas.h>

float dot(int n, const float* x) {
  cublasInit();
  return hipblasSdot(n, x, 1, x, 1);
}
