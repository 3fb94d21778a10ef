#include "hip/hip_runtime.h"
#include <hipsparse/hipsparse.h>

void solve(hipsparseHandle_t h, hipsparseSpMatDescr_t a, hipsparseDnMatDescr_t b, hipsparseSpSMDescr_t plan, float* one) {
  const hipsparseOperation_t plain = HIPSPARSE_OPERATION_NON_TRANSPOSE;
  hipsparseSpSM_solve(h, plain, plain, one, a, b, b, HIP_R_32F, HIPSPARSE_SPSM_ALG_DEFAULT, plan);
  hipsparseFormat_t blocks = HIPSPARSE_FORMAT_BSR;
  cusparseLoggerSetLevel(blocks == HIPSPARSE_FORMAT_CSR);
}
