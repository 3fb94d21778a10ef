#include <cub/cub.cuh>

template <int Threads>
__global__ void copy(int* values) {
  int items[4];
  cub::BlockLoad<int, Threads, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>().Load(values, items);
  cub::BlockStore<int, Threads, 4, cub::BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED>().Store(values, items);
}
template __global__ void copy<96>(int*);

using Whole = cub::BlockLoad<int, 128, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
