#include "hipify_support/device_properties.h"
#include <hip/hip_runtime_api.h>

int block_size(int device) {
  struct hipDeviceProp_t properties;
  int width;
  hipifyGetDeviceProperties(&properties, device);
  hipifyDeviceGetAttribute(&width, hipDeviceAttributeWarpSize, device);
  return 4 * properties.warpSize + width;
}
