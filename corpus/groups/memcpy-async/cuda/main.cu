#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cstdio>

namespace cg = cooperative_groups;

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
  cudaMalloc(&device, sizeof host);
  stage<<<1, 64>>>(device);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 64; i += 9) printf("%d ", host[i]);
  printf("\n");
}
