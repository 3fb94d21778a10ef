#include "hip/hip_runtime.h"
#include <rocblas/rocblas.h>
#include <rocrand/rocrand.h>

bool square_noise(int n, float* a, float* b) {
  rocrand_generator noise;
  rocrand_create_generator(&noise, ROCRAND_RNG_PSEUDO_DEFAULT);
  rocrand_generate_uniform(noise, a, n * n);
  rocblas_handle blas;
  rocblas_create_handle(&blas);
  const float one = 1, zero = 0;
  return rocblas_sgemm(blas, rocblas_operation_none, rocblas_operation_transpose, n, n, n, &one, a, n, a, n, &zero, b, n) == rocblas_status_success;
}
