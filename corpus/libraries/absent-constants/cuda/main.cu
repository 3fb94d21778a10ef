#include <cstdio>

__global__ void idle() {}

int main() {
  cudaError_t result =
      cudaFuncSetAttribute(idle, cudaFuncAttributePreferredSharedMemoryCarveout, cudaSharedmemCarveoutMaxShared);
  std::printf("%d %d\n", result == cudaErrorNotPermitted, cudaErrorMisalignedAddress != result);
  return result == cudaErrorNotReady;
}
