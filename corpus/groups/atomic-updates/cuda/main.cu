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
