#ifdef USE_ROCM
#undef __HIP_NO_HALF_OPERATORS__
#undef __HIP_NO_HALF_CONVERSIONS__
#endif
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include "lanes.cuh"

// Each warp counts its lanes, and the first thread reads what the last warp found.
__global__ void count(int* lanes) {
  __shared__ int found[128 / LANES];
#ifdef __CUDA_ARCH__
  int sum = 0;
#else
  int sum = __hlt(half(1.f), half(1.f) + half(1.f));
#endif
  for (int step = LANES / 2; step; step /= 2) sum += __shfl_xor_sync(0xffffffff, sum, step);
  found[threadIdx.x / LANES] = sum;
  __syncthreads();
  if (threadIdx.x == 0) *lanes = found[128 / LANES - 1];
}

extern "C" int lanes_of_device_and_host() {
  int *copy, lanes;
  cudaMalloc(&copy, sizeof lanes);
  count<<<1, 128>>>(copy);
  cudaMemcpy(&lanes, copy, sizeof lanes, cudaMemcpyDeviceToHost);
  return SHIFT * lanes + LANES;
}
