#include <cublasLt.h>

const char* with_bias(cublasLtHandle_t lt, int n, const float* a, const float* bias, float* c) {
  cublasLtMatmulDesc_t product;
  cublasLtMatrixLayout_t square;
  cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatrixLayoutCreate(&square, CUDA_R_32F, n, n, n);
  cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_BIAS;
  cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue);
  cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias, sizeof bias);
  const float one = 1, zero = 0;
  return cublasGetStatusString(
      cublasLtMatmul(lt, product, &one, a, square, a, square, &zero, c, square, c, square, nullptr, nullptr, 0, 0));
}
