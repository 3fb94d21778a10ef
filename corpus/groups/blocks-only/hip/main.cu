#include "hip/hip_runtime.h"
#include <hip/hip_cooperative_groups.h>

namespace cg = cooperative_groups;

__device__ void settle(cg::thread_block block) { cg::sync(block); }

__global__ void reverse(int* values, int num_threads) {
  const cg::thread_block block = cg::this_thread_block();
  const int mine = values[block.thread_rank()];
  settle(block);
  values[block.size() - 1 - block.thread_rank()] = mine + block.group_index().x + num_threads;
}
