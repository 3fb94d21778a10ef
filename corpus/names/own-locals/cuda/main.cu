#include <cuda_runtime.h>
#include <cstdio>

int twice(int cudaSuccess) { return 2 * cudaSuccess; }

int main() {
  {
    cudaError_t cudaError = cudaFree(nullptr);
    cudaError_t again = cudaError;
    std::printf("%d\n", again == cudaSuccess);
  }
  for (int cudaMemcpyDefault = 0; cudaMemcpyDefault < 2; ++cudaMemcpyDefault) {
    std::printf("%d\n", twice(cudaMemcpyDefault));
  }
  std::printf("%u\n", unsigned(cudaMemcpyDefault));
}
