#include <hip/hip_runtime.h>
#include <cstdio>

int twice(int cudaSuccess) { return 2 * cudaSuccess; }

int main() {
  {
    hipError_t cudaError = hipFree(nullptr);
    hipError_t again = cudaError;
    std::printf("%d\n", again == hipSuccess);
  }
  for (int cudaMemcpyDefault = 0; cudaMemcpyDefault < 2; ++cudaMemcpyDefault) {
    std::printf("%d\n", twice(cudaMemcpyDefault));
  }
  std::printf("%u\n", unsigned(hipMemcpyDefault));
}
