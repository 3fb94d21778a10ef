#include "hipify_support/vectors.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__device__ unsigned flat(uint3 index, dim3 size) { return index.x + index.y * size.x; }

__global__ void number(unsigned* out) {
  uint3 thread = hipify::whole(threadIdx);
  const uint3 size = hipify::whole(blockDim);
  dim3 block = hipify::whole(blockIdx);
  out[flat(hipify::whole(threadIdx), blockDim)] = thread.y * size.x + block.x + threadIdx.x;
}

int main() {
  unsigned* out;
  hipMallocManaged(&out, 4 * sizeof *out);
  dim3 blockDim(2, 2);
  number<<<1, blockDim>>>(out);
  hipDeviceSynchronize();
  printf("%u %u\n", out[1], out[3]);
}
