#include "hipify_support/groups.h"
#include "hip/hip_runtime.h"
#include <hip/hip_cooperative_groups.h>
#include "hipify_support/groups_memcpy.h"
#include <cstdio>

namespace cg = hipify::groups;

__global__ void stage(int* data) {
  __shared__ __align__(16) int first[64];
  __shared__ int second[64];
  const cg::thread_block block = cg::this_thread_block();
  data[threadIdx.x] = threadIdx.x * threadIdx.x;
  block.sync();
  cg::memcpy_async(block, first, data, sizeof first);
  cg::memcpy_async(block, second, 64, data, 100);
  cg::wait_prior<1>(block);
  const int mirrored = first[63 - threadIdx.x];
  cg::wait(block);
  data[threadIdx.x] = mirrored + second[threadIdx.x / 2];
}

int main() {
  int host[64], *device;
  hipMalloc(&device, sizeof host);
  stage<<<1, 64>>>(device);
  hipMemcpy(host, device, sizeof host, hipMemcpyDeviceToHost);
  for (int i = 0; i < 64; i += 9) printf("%d ", host[i]);
  printf("\n");
}
