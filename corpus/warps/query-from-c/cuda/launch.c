#include <cuda_runtime_api.h>

int block_size(int device) {
  struct cudaDeviceProp properties;
  int width;
  cudaGetDeviceProperties(&properties, device);
  cudaDeviceGetAttribute(&width, cudaDevAttrWarpSize, device);
  return 4 * properties.warpSize + width;
}
