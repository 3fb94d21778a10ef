#include "../hipify_support/last_error.h"
#include "hip/hip_runtime.h"
#include "scale.h"

__global__ void scale_kernel(int* x) { x[0] *= 2; }

hipError_t scale(int* x) {
  scale_kernel<<<1, 1>>>(x);
  return hipGetLastError();
}
