#pragma once
#include <cuda_runtime.h>

struct Pool {
  cudaError_t cudaFree(void* block);
  cudaError_t release(void* block);
  int cudaError = 0;
};

namespace tracked {
inline cudaError_t cudaDeviceReset() { return ::cudaDeviceReset(); }
}  // namespace tracked

enum class Step { cudaMemcpy, cudaMemset };
