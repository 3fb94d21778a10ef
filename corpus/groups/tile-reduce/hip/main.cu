#include "hipify_support/groups.h"
#include "hip/hip_runtime.h"
#include <hip/hip_cooperative_groups.h>
#include "hipify_support/groups_reduce.h"
#include "hipify_support/groups_scan.h"
#include <cstdio>

namespace cg = hipify::groups;

template <unsigned Size>
__device__ int offsets(cg::thread_block_tile<Size> tile, int count) {
  return cg::exclusive_scan(tile, count) + cg::inclusive_scan(tile, count, cg::greater<int>());
}

__global__ void tiles(int* out) {
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(cg::this_thread_block());
  const auto eight = cg::tiled_partition<8>(warp);
  const int v = threadIdx.x % 7;
  const unsigned zeros = eight.ballot(v == 0) + eight.match_any(v / 2);
  const int largest = cg::reduce(eight, v, [](int a, int b) { return a < b ? b : a; });
  out[threadIdx.x] = cg::reduce(warp, v, cg::plus<int>()) + offsets<8>(eight, largest) + 1000 * zeros + warp.any(v);
}

int main() {
  int host[96], *device;
  hipMalloc(&device, sizeof host);
  tiles<<<1, 96>>>(device);
  hipMemcpy(host, device, sizeof host, hipMemcpyDeviceToHost);
  for (int i = 0; i < 96; i += 5) printf("%d ", host[i]);
  printf("\n");
}
