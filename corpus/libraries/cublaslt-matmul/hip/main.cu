#include "hipify_support/blas_lt.h"
#include "hip/hip_runtime.h"
#define HIPBLAS_V2
#define HIPBLAS_USE_HIP_HALF
#include <hipblaslt/hipblaslt.h>
#define HIPBLAS_V2
#define HIPBLAS_USE_HIP_HALF
#include <hipblas/hipblas.h>

const char* with_bias(hipblasLtHandle_t lt, int n, const float* a, const float* bias, float* c) {
  hipblasLtMatmulDesc_t product;
  hipblasLtMatrixLayout_t square;
  hipifyBlasLtMatmulDescCreate(&product, HIPBLAS_COMPUTE_32F, HIP_R_32F);
  hipblasLtMatrixLayoutCreate(&square, HIP_R_32F, n, n, n);
  hipblasLtEpilogue_t epilogue = HIPBLASLT_EPILOGUE_BIAS;
  hipifyBlasLtMatmulDescSetAttribute(product, HIPBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue);
  hipifyBlasLtMatmulDescSetAttribute(product, HIPBLASLT_MATMUL_DESC_BIAS_POINTER, &bias, sizeof bias);
  const float one = 1, zero = 0;
  return hipblasStatusToString(
      hipblasLtMatmul(lt, product, &one, a, square, a, square, &zero, c, square, c, square, nullptr, nullptr, 0, 0));
}
