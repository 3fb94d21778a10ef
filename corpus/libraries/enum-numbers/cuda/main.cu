#include <cublas_v2.h>

int rows(cublasOperation_t op, int m, int k) {
  if (op == 0) return m;
  return op ? k : m;
}

cublasOperation_t from_flag(int flag) { return (cublasOperation_t)flag; }
cublasFillMode_t upper() { return static_cast<cublasFillMode_t>(1); }

const char* describe(cublasSideMode_t side) {
  static const char* names[] = {"left", "right"};
  return names[side];
}

int left_alone(cublasOperation_t op, cublasStatus_t status, int side) {
  if (status != 0 || side == 0) return (int)status;
  return op == CUBLAS_OP_N ? sizeof(cublasOperation_t) : 0;
}
