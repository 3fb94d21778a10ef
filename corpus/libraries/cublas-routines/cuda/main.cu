#include <cublas_v2.h>
#include <cstdio>

bool transform(cublasHandle_t blas, int n, float* x, cuDoubleComplex* z, __half* h, __half* one) {
  float length;
  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST);
  cublasSnrm2_v2(blas, n, x, 1, &length);
  const cuDoubleComplex i = make_cuDoubleComplex(0, length);
  cublasZaxpy(blas, n, &i, z, 1, z + n, 1);
  cublasStatus_t status = cublasHgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, one, h, n, h, n, one, h, n);
  std::puts(cublasGetStatusString(status));
  return status == CUBLAS_STATUS_SUCCESS;
}
