#include <cusolverDn.h>

void factor_and_solve(cusolverDnHandle_t solver, cublasHandle_t blas, int n, double* a, double* x, int* info) {
  int size;
  cusolverDnDpotrf_bufferSize(solver, CUBLAS_FILL_MODE_LOWER, n, a, n, &size);
  cusolverDnDpotrf(solver, CUBLAS_FILL_MODE_LOWER, n, a, n, x + n, size, info);
  cublasDtrsv(blas, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, n, a, n, x, 1);
}
