#include "hipify_support/atomics.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void tally(unsigned* out) {
  __shared__ int hits;
  __shared__ float weight;
  if (threadIdx.x == 0) hits = 0, weight = 0;
  __syncthreads();
  int ticket = atomicAdd_block(&hits, 1);
  atomicAdd_block(&weight, 2);
  atomicMax_block(out, ticket);
  atomicInc_system(out + 1, 9);
  atomicDec_system(out + 2, 9);
  atomicOr_block(out + 3, 1u << threadIdx.x % 7);
  __syncthreads();
  atomicCAS_block(out + 4, 0, unsigned(weight));
}

int main() {
  unsigned* data;
  hipMalloc(&data, 5 * sizeof(unsigned));
  hipMemset(data, 0, 5 * sizeof(unsigned));
  tally<<<1, 64>>>(data);
  unsigned result[5];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
