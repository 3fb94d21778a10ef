// What the host reads of the device has to agree with what the translated kernels count. It serves C as well as C++.
#ifndef HIPIFY_DEVICE_PROPERTIES_H
#define HIPIFY_DEVICE_PROPERTIES_H
#include "platform.h"

#include "warp_size.h"

#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_runtime_api.h>

static inline hipError_t hipifyGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
  if (status != hipSuccess) return status;
#ifndef HIPIFY_NATIVE_WARP
  properties->warpSize = HIPIFY_WARP_LANES;
#endif
  // In CUDA this says that host and device share one address space, as on every GPU of ROCm's.
  // ROCm sets it only where the host can address the GPU's memory directly.
  properties->unifiedAddressing = 1;
  return status;
}

static inline hipError_t hipifyDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (status != hipSuccess) return status;
#ifndef HIPIFY_NATIVE_WARP
  if (attribute == hipDeviceAttributeWarpSize) *value = HIPIFY_WARP_LANES;
#endif
  return status;
}

#endif
#endif
