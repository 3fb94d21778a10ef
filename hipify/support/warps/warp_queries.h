// The runtime reports a wavefront's width. Host code has to agree with kernels that count 32.
#ifndef HIPIFY_WARP_QUERIES_H
#define HIPIFY_WARP_QUERIES_H

#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_runtime_api.h>

#include "warp_size.h"

static inline hipError_t hipify_get_attribute(int* value, hipDeviceAttribute_t attribute, int device) {
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize) *value = HIPIFY_WARP_LANES;
  return status;
}

// Any other struct with a member of that name keeps its value.
#ifdef __cplusplus
extern "C++" {
constexpr int hipify_warp_size_of(const hipDeviceProp_t&) { return HIPIFY_WARP_LANES; }
template <class Other>
constexpr auto hipify_warp_size_of(const Other& other) -> decltype(other.warpSize) {
  return other.warpSize;
}
}
#else
#define hipify_warp_size_of(object) \
  (__extension__ _Generic((object), hipDeviceProp_t: HIPIFY_WARP_LANES, default: (object).warpSize))
#endif

#else
#define hipify_warp_size_of(object) ((object).warpSize)
#endif

#endif
