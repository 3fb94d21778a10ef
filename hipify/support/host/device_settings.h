// Settings of a device or a context that ROCm refuses, and that change no result. They serve C as well as C++.
#ifndef HIPIFY_DEVICE_SETTINGS_H
#define HIPIFY_DEVICE_SETTINGS_H
#include "platform.h"
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

#include <hip/hip_runtime_api.h>

// They tune NVIDIA's L2 cache.
#define hipifyLimitMaxL2FetchGranularity ((enum hipLimit_t)5)
#define hipifyLimitPersistingL2CacheSize ((enum hipLimit_t)6)

// These are only kept to be read back, one for the whole program. ROCm's printf has no buffer to overflow.
__attribute__((weak)) size_t hipify_printf_buffer_size = 1 << 20, hipify_l2_limits[2] = {64, 0};

static inline size_t* hipifyKeptLimit(int limit) {
  if (limit == hipLimitPrintfFifoSize) return &hipify_printf_buffer_size;
  return limit == 5 || limit == 6 ? &hipify_l2_limits[limit - 5] : NULL;
}

static inline hipError_t hipifyDeviceSetLimit(enum hipLimit_t limit, size_t value) {
  if (!hipifyKeptLimit(limit)) return hipDeviceSetLimit(limit, value);
  *hipifyKeptLimit(limit) = value;
  return hipSuccess;
}

static inline hipError_t hipifyDeviceGetLimit(size_t* value, enum hipLimit_t limit) {
  if (!hipifyKeptLimit(limit) || !value) return hipDeviceGetLimit(value, limit);
  *value = *hipifyKeptLimit(limit);
  return hipSuccess;
}

static inline hipError_t hipifyCtxResetPersistingL2Cache(void) { return hipSuccess; }

// CUDA takes the first of the list that is free. ROCm shares every device between processes.
static inline hipError_t hipifySetValidDevices(int* devices, int count) {
  if (count == 0) return hipSuccess;
  return devices && count > 0 ? hipSetDevice(devices[0]) : hipErrorInvalidValue;
}

// The flags choose how the host waits.
static inline hipError_t hipifyDevicePrimaryCtxSetFlags(hipDevice_t device, unsigned flags) {
  (void)flags;
  return hipDeviceGet(&device, device);
}

// Every context that a program can make today is of the API of CUDA 3.2.
static inline hipError_t hipifyCtxGetApiVersion(hipCtx_t context, unsigned* version) {
  (void)context;
  if (!version) return hipErrorInvalidValue;
  *version = 3020;
  return hipSuccess;
}

// HIP has one context for each device, and does not count its users.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
static inline hipError_t hipifyStreamGetCtx(hipStream_t stream, hipCtx_t* context) {
  hipDevice_t device;
  const hipError_t status = hipStreamGetDevice(stream, &device);
  return status == hipSuccess ? hipDevicePrimaryCtxRetain(context, device) : status;
}
#pragma GCC diagnostic pop

#endif
#endif
