#include <cublas_v2.h>
#include <curand.h>

bool square_noise(int n, float* a, float* b) {
  curandGenerator_t noise;
  curandCreateGenerator(&noise, CURAND_RNG_PSEUDO_DEFAULT);
  curandGenerateUniform(noise, a, n * n);
  cublasHandle_t blas;
  cublasCreate(&blas);
  const float one = 1, zero = 0;
  return cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, n, n, n, &one, a, n, a, n, &zero, b, n) == CUBLAS_STATUS_SUCCESS;
}
