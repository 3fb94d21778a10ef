#include "hipify_support/absent_results.h"
#include "hipify_support/carveouts.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void idle() {}

int main() {
  hipError_t result =
      hipFuncSetAttribute(reinterpret_cast<const void*>(idle), hipFuncAttributePreferredSharedMemoryCarveout, hipifyCarveoutMaxShared);
  std::printf("%d %d\n", result == HIPIFY_NEVER_RETURNED(cudaErrorNotPermitted), HIPIFY_NEVER_RETURNED(cudaErrorMisalignedAddress) != result);
  return result == hipErrorNotReady;
}
