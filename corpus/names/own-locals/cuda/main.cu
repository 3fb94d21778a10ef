#include <cuda_runtime.h>
#include <cstdio>

int twice(int cudaSuccess) { return 2 * cudaSuccess; }

int main() {
  {
    cudaError_t cudaError = cudaFree(nullptr);
    cudaError_t again = cudaError;
    std::printf("%d\n", again == cudaSuccess);
  }
  for (int cudaHostAllocMapped = 0; cudaHostAllocMapped < 2; ++cudaHostAllocMapped) {
    std::printf("%d\n", twice(cudaHostAllocMapped));
  }
  std::printf("%u\n", unsigned(cudaHostAllocMapped));
}
