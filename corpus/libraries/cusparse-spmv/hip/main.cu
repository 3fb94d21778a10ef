#include "hip/hip_runtime.h"
#include <hipsparse/hipsparse.h>

hipsparseStatus_t multiply(hipsparseHandle_t sparse, int n, int* rows, int* columns, float* values, float* x, void* room) {
  hipsparseSpMatDescr_t matrix;
  hipsparseDnVecDescr_t in, out;
  hipsparseCreateCsr(&matrix, n, n, n, rows, columns, values, HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_32I,
                    HIPSPARSE_INDEX_BASE_ZERO, HIP_R_32F);
  hipsparseCreateDnVec(&in, n, x, HIP_R_32F);
  hipsparseCreateDnVec(&out, n, x + n, HIP_R_32F);
  const float one = 1, zero = 0;
  return hipsparseSpMV(sparse, HIPSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, in, &zero, out, HIP_R_32F,
                      HIPSPARSE_SPMV_ALG_DEFAULT, room);
}
