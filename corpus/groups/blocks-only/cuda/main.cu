#include <cstdio>
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__device__ void settle(cg::thread_block block) { cg::sync(block); }

__global__ void reverse(int* values, int num_threads) {
  const cg::thread_block block = cg::this_thread_block();
  const int mine = values[block.thread_rank()];
  settle(block);
  values[block.size() - 1 - block.thread_rank()] = mine + block.group_index().x + num_threads;
}

int main() {
  int* values;
  cudaMallocManaged(&values, 96 * sizeof *values);
  for (int i = 0; i < 96; ++i) values[i] = i;
  reverse<<<1, 96>>>(values, 1000);
  cudaDeviceSynchronize();
  printf("%d %d %d\n", values[0], values[40], values[95]);
}
