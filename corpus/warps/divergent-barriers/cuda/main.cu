#include <cooperative_groups.h>

__global__ void specialised(int* data) {
  __shared__ int box;
  const int warp = threadIdx.x / 32;
  if (warp == 0) {
    box = *data;
    __syncthreads();
  } else {
    __syncthreads();
    data[threadIdx.x] = box;
  }
}

__global__ void leaves_early(int* data) {
  auto block = cooperative_groups::this_thread_block();
  if (block.thread_rank() < 32) {
    *data = 1;
    block.sync();
    return;
  }
  block.sync();
  data[threadIdx.x] = *data;
}

__global__ void uniform(int* data, int mode) {
  if (mode == 0 || blockIdx.x == 0) {
    if (threadIdx.x == 0) *data = 1;
    __syncthreads();
  } else {
    __syncthreads();
  }
}
