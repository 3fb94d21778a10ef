#include <cstdio>
#include <cub/cub.cuh>

template <int Threads>
__global__ void copy(int* values) {
  int items[4];
  cub::BlockLoad<int, Threads, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>().Load(values, items);
  for (int i = 0; i < 4; ++i) items[i] += 1000 * (10 * threadIdx.x + i);
  __syncthreads();
  cub::BlockStore<int, Threads, 4, cub::BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED>().Store(values, items);
}
template __global__ void copy<96>(int*);

using Whole = cub::BlockLoad<int, 128, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;

int main() {
  int* out;
  cudaMallocManaged(&out, 384 * sizeof *out);
  for (int i = 0; i < 384; ++i) out[i] = i;
  copy<96><<<1, 96>>>(out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 384; i += 23) printf("%d\n", out[i]);
}
