#include <cub/device/device_scan.cuh>
#include <cub/util_debug.cuh>
#include <cstdio>

#if CUB_VERSION < 101500
#error "the modern branch must be taken"
#endif

int main() {
  int* data;
  CubDebugExit(cudaMallocManaged(&data, 8 * sizeof(int)));
  for (int i = 0; i < 8; ++i) data[i] = i;
  size_t bytes = 0;
  void* room = nullptr;
  cub::DeviceScan::InclusiveSum(room, bytes, data, data, 8);
  cudaMalloc(&room, bytes);
  cub::DeviceScan::InclusiveSum(room, bytes, data, data, 8);
  cudaDeviceSynchronize();
  std::printf("%d\n", data[7]);
}
