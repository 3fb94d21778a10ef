#include "hipify_support/warp_queries.h"
#include <hip/hip_runtime.h>

static int attribute(hipDeviceAttribute_t which, hipDevice_t device) {
  int value = 0;
  hipDeviceGetAttribute(&value, which, device);
  return value;
}

int threads(hipDevice_t device) {
  int width = 0;
  hipInit(0);
  hipify_get_attribute(&width, hipDeviceAttributeWarpSize, device);
  return width + attribute(hipDeviceAttributeWarpSize, device);
}
