#include "hipify_support/device_properties.h"
#include <hip/hip_runtime.h>

int cores(void) {
  struct hipDeviceProp_t properties;
  enum hipError_t status = hipifyGetDeviceProperties(&properties, 0);
  return status == hipSuccess ? properties.multiProcessorCount : 0;
}
