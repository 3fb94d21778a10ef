#include <cstdio>
#include <cub/cub.cuh>

struct ByValue {
  __device__ bool operator()(int a, int b) const { return a < b; }
};

__global__ void per_warp(int* out) {
  using Reduce = cub::WarpReduce<int>;
  using Scan = cub::WarpScan<int>;
  using Halves = cub::WarpScan<int, 16>;
  using Sort = cub::WarpMergeSort<int, 1>;
  using Store = cub::WarpStore<int, 1>;
  using Load = cub::WarpLoad<int, 1, cub::WARP_LOAD_STRIPED>;
  __shared__ Reduce::TempStorage for_reduce[2];
  __shared__ Scan::TempStorage for_scan[2];
  __shared__ Halves::TempStorage for_halves[4];
  __shared__ Sort::TempStorage for_sort[2];
  __shared__ cub::WarpExchange<int, 2>::TempStorage for_exchange[2];
  const int warp = threadIdx.x / 32;
  int item[1];
  Scan(for_scan[warp]).InclusiveSum(1, item[0]);
  Halves(for_halves[threadIdx.x / 16]).InclusiveSum(-item[0], item[0]);
  Sort(for_sort[warp]).Sort(item, ByValue());
  Store().Store(out + 32 * warp, item);
  __syncwarp();
  Load().Load(out + 32 * warp, item);
  const int total = Reduce(for_reduce[warp]).Sum(item[0]);
  if (threadIdx.x % 32 == 0) out[threadIdx.x] = total;
}

int main() {
  int host[64], *device;
  cudaMalloc(&device, sizeof host);
  per_warp<<<1, 64>>>(device);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 64; i += 8) printf("%d ", host[i]);
  printf("\n");
}
