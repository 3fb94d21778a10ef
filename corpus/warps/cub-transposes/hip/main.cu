#include "hipify_support/warp_transpose.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <hipcub/hipcub.hpp>

template <int Threads>
__global__ void copy(int* values) {
  int items[4];
  hipcub::BlockLoad<int, Threads, 4, hipcub::HIPIFY_BLOCK_LOAD_WARP_TRANSPOSE>().Load(values, items);
  for (int i = 0; i < 4; ++i) items[i] += 1000 * (10 * threadIdx.x + i);
  __syncthreads();
  hipcub::BlockStore<int, Threads, 4, hipcub::HIPIFY_BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED>().Store(values, items);
}
template __global__ void copy<96>(int*);

using Whole = hipcub::BlockLoad<int, 128, 4, hipcub::BLOCK_LOAD_WARP_TRANSPOSE>;

int main() {
  int* out;
  hipMallocManaged(&out, 384 * sizeof *out);
  for (int i = 0; i < 384; ++i) out[i] = i;
  copy<96><<<1, 96>>>(out);
  hipDeviceSynchronize();
  for (int i = 0; i < 384; i += 23) printf("%d\n", out[i]);
}
