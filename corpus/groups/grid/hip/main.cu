#include "hipify_support/groups.h"
#include "hip/hip_runtime.h"
#include <hip/hip_cooperative_groups.h>

namespace cg = hipify::groups;

__global__ void sweep(unsigned long long* out) {
  const cg::grid_group grid = cg::this_grid();
  const cg::thread_block block = cg::this_thread_block();
  out[grid.thread_rank()] = grid.block_rank() * block.num_threads() + grid.group_dim().x;
  grid.sync();
  auto token = block.barrier_arrive();
  block.barrier_wait(static_cast<cg::thread_block::arrival_token&&>(token));
  if (grid.is_valid()) out[0] = grid.num_blocks() + grid.dim_blocks().y + block.dim_threads().z;
}
