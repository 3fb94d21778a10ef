#include <cstdio>
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void sweep(unsigned long long* out) {
  const cg::grid_group grid = cg::this_grid();
  const cg::thread_block block = cg::this_thread_block();
  out[grid.thread_rank()] = grid.block_rank() * block.num_threads() + grid.group_dim().x;
  grid.sync();
  auto token = block.barrier_arrive();
  block.barrier_wait(static_cast<cg::thread_block::arrival_token&&>(token));
  if (grid.is_valid()) out[0] = grid.num_blocks() + grid.dim_blocks().y + block.dim_threads().z;
}

int main() {
  unsigned long long* out;
  cudaMallocManaged(&out, 128 * sizeof *out);
  void* arguments[] = {&out};
  cudaLaunchCooperativeKernel((void*)sweep, dim3(1, 2), dim3(32, 1, 2), arguments, 0, 0);
  cudaDeviceSynchronize();
  printf("%llu %llu %llu %llu\n", out[0], out[63], out[64], out[127]);
}
