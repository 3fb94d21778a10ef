// ROCm sets unifiedAddressing only where the host can address the GPU's memory directly. In CUDA it says that host and
// device share one address space, which holds on every GPU of ROCm's, and which ROCm's attribute of that name reports.
#ifndef HIPIFY_DEVICE_PROPERTIES_H
#define HIPIFY_DEVICE_PROPERTIES_H
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

#include <hip/hip_runtime_api.h>

static inline hipError_t hipifyGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
  if (status != hipSuccess) return status;
  return hipDeviceGetAttribute(&properties->unifiedAddressing, hipDeviceAttributeUnifiedAddressing, device);
}

#undef hipGetDeviceProperties
#define hipGetDeviceProperties hipifyGetDeviceProperties

#endif
#endif
