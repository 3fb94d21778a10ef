#include "hipify_support/warp_intrinsics.h"
#include "hipify_support/warp_size.h"
#include "hip/hip_runtime.h"
#include <cstdio>

#define FULL_MASK 0xffffffffu

__global__ void block_sum(int* out) {
  __shared__ int partial[4];
  int v = threadIdx.x;
  for (int d = hipify_warp_size / 2; d > 0; d /= 2) v += hipify_shfl_down_sync(FULL_MASK, v, d);
  if ((threadIdx.x & 31) == 0) partial[threadIdx.x >> 5] = v;
  __syncthreads();
  v = partial[threadIdx.x % 4];
  hipify_syncwarp();
  for (int d = 2; d > 0; d /= 2) v += hipify_shfl_xor_sync(FULL_MASK, v, d, 4);
  out[threadIdx.x] = v + hipify_shfl_up_sync(FULL_MASK, int(threadIdx.x), 1);
}

int main() {
  int host[128], *device;
  hipMalloc(&device, sizeof host);
  block_sum<<<1, 128>>>(device);
  hipMemcpy(host, device, sizeof host, hipMemcpyDeviceToHost);
  for (int i = 0; i < 128; i += 16) printf("%d ", host[i]);
  printf("\n");
}
