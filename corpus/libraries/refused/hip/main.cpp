#include "hipify_support/blas.h"
#include "hipify_support/solver.h"
#define HIPBLAS_V2
#define HIPBLAS_USE_HIP_HALF
#include <hipblas/hipblas.h>
#include <hipsolver/hipsolver.h>

hipblasStatus_t square(hipblasHandle_t blas, const float* a, float* c, int n) {
  const float one = 1, zero = 0;
  hipifyBlasSetMathMode(blas, HIPBLAS_TF32_TENSOR_OP_MATH);
  return hipblasGemmEx(blas, HIPBLAS_OP_N, HIPBLAS_OP_N, n, n, n, &one, a, HIP_R_32F, n, a, HIP_R_32F, n, &zero, c,
                      HIP_R_32F, n, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

hipsolverStatus_t refactor(hipsolverRfHandle_t solver) {
  hipifySolverRfSetAlgs(solver, HIPSOLVERRF_FACTORIZATION_ALG0, HIPSOLVERRF_TRIANGULAR_SOLVE_ALG1);
  return hipsolverRfBatchRefactor(solver);
}
