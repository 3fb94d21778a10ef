#include <cusparse.h>

cusparseStatus_t multiply(cusparseHandle_t sparse, int n, int* rows, int* columns, float* values, float* x, void* room) {
  cusparseSpMatDescr_t matrix;
  cusparseDnVecDescr_t in, out;
  cusparseCreateCsr(&matrix, n, n, n, rows, columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                    CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseCreateDnVec(&in, n, x, CUDA_R_32F);
  cusparseCreateDnVec(&out, n, x + n, CUDA_R_32F);
  const float one = 1, zero = 0;
  return cusparseSpMV(sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, in, &zero, out, CUDA_R_32F,
                      CUSPARSE_SPMV_ALG_DEFAULT, room);
}
