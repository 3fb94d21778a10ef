#include <cusparse.h>

void solve(cusparseHandle_t h, cusparseSpMatDescr_t a, cusparseDnMatDescr_t b, cusparseSpSMDescr_t plan, float* one) {
  const cusparseOperation_t plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
  cusparseSpSM_solve(h, plain, plain, one, a, b, b, CUDA_R_32F, CUSPARSE_SPSM_ALG_DEFAULT, plan);
  cusparseFormat_t blocks = CUSPARSE_FORMAT_BSR;
  cusparseLoggerSetLevel(blocks == CUSPARSE_FORMAT_CSR);
}
