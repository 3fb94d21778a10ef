#include <cublas_v2.h>

cublasStatus_t square(cublasHandle_t blas, int n, const void* halves, float* out, void* room) {
  const float one = 1, zero = 0;
  cublasSetWorkspace(blas, room, 1 << 20);
  return cublasSgemmEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, halves, CUDA_R_16F, n, halves, CUDA_R_16F, n,
                       &zero, out, CUDA_R_32F, n);
}
