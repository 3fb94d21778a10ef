#include "scale.h"

__global__ void scale_kernel(int* x) { x[0] *= 2; }

cudaError_t scale(int* x) {
  scale_kernel<<<1, 1>>>(x);
  return cudaGetLastError();
}
