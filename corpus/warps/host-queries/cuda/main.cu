#include <cstdio>

__global__ void count_warps(int* warps) {
  if (threadIdx.x % warpSize == 0) atomicAdd(warps, 1);
}

static int four_warps(const cudaDeviceProp* device) { return 4 * device->warpSize; }

int main() {
  cudaDeviceProp devices[1];
  cudaGetDeviceProperties(&devices[0], 0);
  int width, processors, warps = 0, *counter;
  cudaDeviceGetAttribute(&width, cudaDevAttrWarpSize, 0);
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
  cudaMalloc(&counter, sizeof warps);
  cudaMemset(counter, 0, sizeof warps);
  count_warps<<<1, four_warps(devices) + devices[0].warpSize + width>>>(counter);
  cudaMemcpy(&warps, counter, sizeof warps, cudaMemcpyDeviceToHost);
  printf("%d warps\n", warps);
}
