#pragma once
#include <hip/hip_runtime.h>

struct Pool {
  hipError_t cudaFree(void* block);
  hipError_t release(void* block);
  int cudaError = 0;
};

namespace tracked {
inline hipError_t cudaDeviceReset() { return ::hipDeviceReset(); }
}  // namespace tracked

enum class Step { cudaMemcpy, cudaMemset };
