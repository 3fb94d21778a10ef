#include <cublas_v2.h>

void invert(cublasHandle_t blas, int n, const float* const* factors, const int* pivots, float** out, int* info) {
  cublasSgetriBatched(blas, n, factors, n, pivots, out, n, info, 4);
  cublasSgetriBatched(blas, n, out, n, nullptr, out, n, info, 4);
}

void multiply(cublasHandle_t blas, int n, const void* one, const void* const* in, void* const* out) {
  cublasGemmBatchedEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, one, in, CUDA_R_32F, n, (const void**)in, CUDA_R_32F, n,
                      one, out, CUDA_R_32F, n, 4, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}
