#include "hipify_support/device_properties.h"
#include <hip/hip_runtime.h>

static int attribute(hipDeviceAttribute_t which, hipDevice_t device) {
  int value = 0;
  hipifyDeviceGetAttribute(&value, which, device);
  return value;
}

int threads(hipDevice_t device) {
  int width = 0;
  hipInit(0);
  hipifyDeviceGetAttribute(&width, hipDeviceAttributeWarpSize, device);
  return width + attribute(hipDeviceAttributeWarpSize, device);
}
