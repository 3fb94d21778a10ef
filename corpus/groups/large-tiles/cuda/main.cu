#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cstdio>

namespace cg = cooperative_groups;

__global__ void halves(int* out) {
  __shared__ cg::block_tile_memory<256> scratch;
  const auto half = cg::tiled_partition<128>(cg::this_thread_block(scratch));
  int v = half.thread_rank();
  for (unsigned round = 0; round <= half.meta_group_rank(); ++round) {
    v = cg::reduce(half, v, cg::plus<int>()) % 1000 + half.thread_rank();
    half.sync();
  }
  out[threadIdx.x] = half.shfl(v, 100) + half.all(v > 0);
}

int main() {
  int host[256], *device;
  cudaMalloc(&device, sizeof host);
  halves<<<1, 256>>>(device);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 256; i += 64) printf("%d ", host[i]);
  printf("\n");
}
