#include <cuda_runtime.h>

double* shared_with_host(size_t count) {
  double* values = nullptr;
  cudaMallocManaged(&values, count * sizeof(double));
  return values;
}
