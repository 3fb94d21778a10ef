#include <cublas_v2.h>

#define SHAPE CUBLAS_OP_N, CUBLAS_OP_N, n, n, n

void multiply(cublasHandle_t h, int n, const void* one, void* a, cudaDataType type, cublasComputeType_t compute) {
  cublasGemmEx(h, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, one, a, type, n, a, type, n, one, a, type, n,
               CUDA_R_32F, CUBLAS_GEMM_DEFAULT);
  cublasGemmEx(h, SHAPE, one, a, type, n, a, type, n, one, a, type, n, type, CUBLAS_GEMM_DEFAULT);
  cublasGemmStridedBatchedEx(h, SHAPE, one, a, type, n, 0, a, type, n, 0, one, a, type, n, 0, 2,
                             compute, CUBLAS_GEMM_DEFAULT);
}
