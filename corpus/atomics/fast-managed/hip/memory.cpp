#include <hip/hip_runtime.h>

double* shared_with_host(size_t count) {
  double* values = nullptr;
  hipMallocManaged(&values, count * sizeof(double));
  return values;
}
