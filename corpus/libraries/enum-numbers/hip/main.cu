#include "hip/hip_runtime.h"
#define HIPBLAS_V2
#define HIPBLAS_USE_HIP_HALF
#include <hipblas/hipblas.h>

int rows(hipblasOperation_t op, int m, int k) {
  if (op == 0) return m;
  return op ? k : m;
}

hipblasOperation_t from_flag(int flag) { return (hipblasOperation_t)flag; }
hipblasFillMode_t upper() { return static_cast<hipblasFillMode_t>(1); }

const char* describe(hipblasSideMode_t side) {
  static const char* names[] = {"left", "right"};
  return names[side];
}

int left_alone(hipblasOperation_t op, hipblasStatus_t status, int side) {
  if (status != 0 || side == 0) return (int)status;
  return op == HIPBLAS_OP_N ? sizeof(hipblasOperation_t) : 0;
}
