#include <cublas.h>

float dot(int n, const float* x) {
  cublasInit();
  return cublasSdot(n, x, 1, x, 1);
}
