#include <cstdio>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>

namespace cg = cooperative_groups;

__global__ void allocate(int* used, int* largest, int* offsets) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const cuda::atomic_ref<int, cuda::thread_scope_device> cursor(*used), record(*largest);
  const int size = offsets[threadIdx.x];
  offsets[threadIdx.x] = cg::exclusive_scan_update(warp, cursor, size);
  cg::reduce_update_async(warp, record, size, cg::greater<int>());
  cg::reduce_store_async(warp, record, size, cg::less<int>());
}

int main() {
  int* out;
  cudaMallocManaged(&out, 34 * sizeof *out);
  for (int i = 0; i < 32; ++i) out[i] = 3 + i % 7;
  out[32] = 100, out[33] = 0;
  allocate<<<1, 32>>>(out + 32, out + 33, out);
  cudaDeviceSynchronize();
  printf("%d %d %d %d %d\n", out[0], out[1], out[31], out[32], out[33]);
}
