#include "hip/hip_runtime.h"
#include <hipsolver/hipsolver.h>
#define HIPBLAS_V2
#define HIPBLAS_USE_HIP_HALF
#include <hipblas/hipblas.h>

void factor_and_solve(hipsolverDnHandle_t solver, hipblasHandle_t blas, int n, double* a, double* x, int* info) {
  int size;
  hipsolverDnDpotrf_bufferSize(solver, HIPBLAS_FILL_MODE_LOWER, n, a, n, &size);
  hipsolverDnDpotrf(solver, HIPBLAS_FILL_MODE_LOWER, n, a, n, x + n, size, info);
  hipblasDtrsv(blas, HIPBLAS_FILL_MODE_LOWER, HIPBLAS_OP_N, HIPBLAS_DIAG_NON_UNIT, n, a, n, x, 1);
}
