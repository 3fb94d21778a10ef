#include "hipify_support/warp_queries.h"
#include <hip/hip_runtime_api.h>

int block_size(int device) {
  struct hipDeviceProp_t properties;
  int width;
  hipGetDeviceProperties(&properties, device);
  hipify_get_attribute(&width, hipDeviceAttributeWarpSize, device);
  return 4 * hipify_warp_size_of(properties) + width;
}
