#include "hip/hip_runtime.h"
#include "sync.cuh"

__global__ void tiles(int* out) {
  settle(cg::this_thread_block());
  *out = cg::tiled_partition<4>(cg::this_thread_block()).shfl(*out, 0);
}
