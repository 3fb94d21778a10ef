#include <hip/hip_runtime.h>

int cores(void) {
  struct hipDeviceProp_t properties;
  enum hipError_t status = hipGetDeviceProperties(&properties, 0);
  return status == hipSuccess ? properties.multiProcessorCount : 0;
}
