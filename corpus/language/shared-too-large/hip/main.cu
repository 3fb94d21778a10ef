#include "hip/hip_runtime.h"
#define TILE 160
constexpr int rows = 4 * 8;

__global__ void large(float* out) {
  __shared__ float tile[TILE][TILE];
  *out = tile[threadIdx.x][0];
}

__global__ void fits(float* out) {
  __shared__ float tile[rows][TILE];
  *out = tile[threadIdx.x][0];
}

void launch(float* out) {
  hipFuncSetAttribute(reinterpret_cast<const void*>(fits), hipFuncAttributeMaxDynamicSharedMemorySize, 96 * 1024);
  fits<<<1, 32, 96 * 1024>>>(out);
  fits<<<1, 32, 1024>>>(out);
}
