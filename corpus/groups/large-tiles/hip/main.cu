#include "hipify_support/groups.h"
#include "hip/hip_runtime.h"
#include <hip/hip_cooperative_groups.h>
#include "hipify_support/groups_reduce.h"
#include <cstdio>

namespace cg = hipify::groups;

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
  hipMalloc(&device, sizeof host);
  halves<<<1, 256>>>(device);
  hipMemcpy(host, device, sizeof host, hipMemcpyDeviceToHost);
  for (int i = 0; i < 256; i += 64) printf("%d ", host[i]);
  printf("\n");
}
