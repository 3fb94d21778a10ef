// What the host reads of the device has to agree with what the translated kernels were compiled for:
// the warp size, the compute capability and CUDA's version. It serves C as well as C++.
#ifndef HIPIFY_DEVICE_PROPERTIES_H
#define HIPIFY_DEVICE_PROPERTIES_H

#include "platform.h"
#include "versions.h"
#include "warp_size.h"

#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_runtime_api.h>

static inline hipError_t hipifyGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
  if (status != hipSuccess) return status;
  properties->major = HIPIFY_STATED_ARCH / 100;
  properties->minor = HIPIFY_STATED_ARCH / 10 % 10;
#ifndef HIPIFY_NATIVE_WARP
  properties->warpSize = HIPIFY_WARP_LANES;
#endif
  // In CUDA this says that host and device share one address space, as on every GPU of ROCm's.
  // ROCm sets it only where the host can address the GPU's memory directly.
  properties->unifiedAddressing = 1;
  return status;
}

// These ask for features that AMD GPUs lack. Their numbers are beyond HIP's own, and within the range of their type.
#define hipifyDeviceAttributeClusterLaunch ((hipDeviceAttribute_t)32000)
#define hipifyDeviceAttributeMulticastSupported ((hipDeviceAttribute_t)32001)
#define hipifyDeviceAttributeTensorMapAccessSupported ((hipDeviceAttribute_t)32002)

static inline hipError_t hipifyDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  const int is_absent = attribute >= hipifyDeviceAttributeClusterLaunch;
  const hipError_t status = hipDeviceGetAttribute(value, is_absent ? hipDeviceAttributeWarpSize : attribute, device);
  if (status != hipSuccess) return status;
  if (is_absent) *value = 0;
  if (attribute == hipDeviceAttributeComputeCapabilityMajor) *value = HIPIFY_STATED_ARCH / 100;
  if (attribute == hipDeviceAttributeComputeCapabilityMinor) *value = HIPIFY_STATED_ARCH / 10 % 10;
#ifndef HIPIFY_NATIVE_WARP
  if (attribute == hipDeviceAttributeWarpSize) *value = HIPIFY_WARP_LANES;
#endif
  return status;
}

static inline hipError_t hipifyDeviceComputeCapability(int* major, int* minor, hipDevice_t device) {
  const hipError_t status = hipifyDeviceGetAttribute(major, hipDeviceAttributeComputeCapabilityMajor, device);
  return status == hipSuccess ? hipifyDeviceGetAttribute(minor, hipDeviceAttributeComputeCapabilityMinor, device) : status;
}

static inline hipError_t hipifyFuncGetAttributes(struct hipFuncAttributes* attributes, const void* kernel) {
  const hipError_t status = hipFuncGetAttributes(attributes, kernel);
  if (status == hipSuccess) attributes->ptxVersion = attributes->binaryVersion = HIPIFY_STATED_ARCH / 10;
  return status;
}

static inline hipError_t hipifyFuncGetAttribute(int* value, hipFunction_attribute attribute, hipFunction_t kernel) {
  const hipError_t status = hipFuncGetAttribute(value, attribute, kernel);
  const int is_version = attribute == HIP_FUNC_ATTRIBUTE_PTX_VERSION || attribute == HIP_FUNC_ATTRIBUTE_BINARY_VERSION;
  if (status == hipSuccess && is_version) *value = HIPIFY_STATED_ARCH / 10;
  return status;
}

static inline hipError_t hipifyRuntimeGetVersion(int* version) {
  if (!version) return hipErrorInvalidValue;
  *version = HIPIFY_STATED_VERSION;
  return hipSuccess;
}

static inline hipError_t hipifyDriverGetVersion(int* version) { return hipifyRuntimeGetVersion(version); }

#endif
#endif
