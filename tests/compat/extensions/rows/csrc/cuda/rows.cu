#include <ATen/cuda/DeviceUtils.cuh>
#include <c10/macros/Macros.h>

#include "rows.h"
#include "sum.inl"

__global__ void spread(float* rows) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
  return;
#else
  float& mine = rows[threadIdx.y * 32 + threadIdx.x];
  mine = SCALE * warp_sum(mine) + __popc(WARP_BALLOT(mine > 0));
#endif
}

cudaError_t spread_sums(float* rows, int count) {
  const size_t size = count * 32 * sizeof(float);
  float* copy;
  cudaMalloc(&copy, size);
  cudaMemcpy(copy, rows, size, cudaMemcpyHostToDevice);
  spread<<<1, dim3(at::cuda::warp_size(), count)>>>(copy);
  cudaMemcpy(rows, copy, size, cudaMemcpyDeviceToHost);
  cudaFree(copy);
  return cudaGetLastError();
}
