#include "hipify_support/warp_transpose.h"
#include "hip/hip_runtime.h"
#include <hipcub/hipcub.hpp>

template <int Threads>
__global__ void copy(int* values) {
  int items[4];
  hipcub::BlockLoad<int, Threads, 4, hipcub::HIPIFY_BLOCK_LOAD_WARP_TRANSPOSE>().Load(values, items);
  hipcub::BlockStore<int, Threads, 4, hipcub::HIPIFY_BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED>().Store(values, items);
}
template __global__ void copy<96>(int*);

using Whole = hipcub::BlockLoad<int, 128, 4, hipcub::BLOCK_LOAD_WARP_TRANSPOSE>;
