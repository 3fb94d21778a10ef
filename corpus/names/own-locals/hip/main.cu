#include <hip/hip_runtime.h>
#include <cstdio>

int twice(int cudaSuccess) { return 2 * cudaSuccess; }

int main() {
  {
    hipError_t cudaError = hipFree(nullptr);
    hipError_t again = cudaError;
    std::printf("%d\n", again == hipSuccess);
  }
  for (int cudaHostAllocMapped = 0; cudaHostAllocMapped < 2; ++cudaHostAllocMapped) {
    std::printf("%d\n", twice(cudaHostAllocMapped));
  }
  std::printf("%u\n", unsigned(hipHostMallocMapped));
}
