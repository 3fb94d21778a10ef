#include "count.h"

__global__ void count_kernel(const float *values, int n, float *count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && values[i] != 0.0f) atomicAdd(count, 1.0f);
}

cudaError_t count_nonzero(const float *values, int n, float *count, cudaStream_t stream) {
  count_kernel<<<(n + 255) / 256, 256, 0, stream>>>(values, n, count);
  return cudaGetLastError();
}
