#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>

namespace cg = cooperative_groups;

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
  cudaMalloc(&device, sizeof host);
  tiles<<<1, 96>>>(device);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 96; i += 5) printf("%d ", host[i]);
  printf("\n");
}
