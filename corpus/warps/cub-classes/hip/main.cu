#include "hipify_support/warp_intrinsics.h"
#include "hipify_support/warp_size.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <hipcub/hipcub.hpp>

struct ByValue {
  __device__ bool operator()(int a, int b) const { return a < b; }
};

__global__ void per_warp(int* out) {
  using Reduce = hipcub::WarpReduce<int, hipify_warp_size>;
  using Scan = hipcub::WarpScan<int, hipify_warp_size>;
  using Halves = hipcub::WarpScan<int, 16>;
  using Sort = hipcub::WarpMergeSort<int, 1, hipify_warp_size>;
  using Store = hipcub::WarpStore<int, 1, hipcub::WARP_STORE_DIRECT, hipify_warp_size>;
  using Load = hipcub::WarpLoad<int, 1, hipcub::WARP_LOAD_STRIPED, hipify_warp_size>;
  __shared__ Reduce::TempStorage for_reduce[2];
  __shared__ Scan::TempStorage for_scan[2];
  __shared__ Halves::TempStorage for_halves[4];
  __shared__ Sort::TempStorage for_sort[2];
  __shared__ hipcub::WarpExchange<int, 2, hipify_warp_size>::TempStorage for_exchange[2];
  const int warp = threadIdx.x / 32;
  int item[1];
  Scan(for_scan[warp]).InclusiveSum(1, item[0]);
  Halves(for_halves[threadIdx.x / 16]).InclusiveSum(-item[0], item[0]);
  Sort(for_sort[warp]).Sort(item, ByValue());
  Store().Store(out + 32 * warp, item);
  hipify_syncwarp();
  Load().Load(out + 32 * warp, item);
  const int total = Reduce(for_reduce[warp]).Sum(item[0]);
  if (threadIdx.x % 32 == 0) out[threadIdx.x] = total;
}

int main() {
  int host[64], *device;
  hipMalloc(&device, sizeof host);
  per_warp<<<1, 64>>>(device);
  hipMemcpy(host, device, sizeof host, hipMemcpyDeviceToHost);
  for (int i = 0; i < 64; i += 8) printf("%d ", host[i]);
  printf("\n");
}
