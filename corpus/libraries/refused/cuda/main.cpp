#include <cublas_v2.h>
#include <cusolverRf.h>

cublasStatus_t square(cublasHandle_t blas, const float* a, float* c, int n) {
  const float one = 1, zero = 0;
  cublasSetMathMode(blas, CUBLAS_TF32_TENSOR_OP_MATH);
  return cublasGemmEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, CUDA_R_32F, n, a, CUDA_R_32F, n, &zero, c,
                      CUDA_R_32F, n, CUBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_GEMM_DEFAULT);
}

cusolverStatus_t refactor(cusolverRfHandle_t solver) {
  cusolverRfSetAlgs(solver, CUSOLVERRF_FACTORIZATION_ALG0, CUSOLVERRF_TRIANGULAR_SOLVE_ALG1);
  return cusolverRfBatchRefactor(solver);
}
