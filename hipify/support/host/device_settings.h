// Settings of a device or a context that ROCm refuses, and that change no result. They serve C as well as C++.
#ifndef HIPIFY_DEVICE_SETTINGS_H
#define HIPIFY_DEVICE_SETTINGS_H
#include "platform.h"
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

#include <hip/hip_runtime_api.h>

// ROCm's printf has no buffer to overflow. This is only kept to be read back, one for the whole program.
__attribute__((weak)) size_t hipify_printf_buffer_size = 1 << 20;

static inline hipError_t hipifyDeviceSetLimit(enum hipLimit_t limit, size_t value) {
  if (limit != hipLimitPrintfFifoSize) return hipDeviceSetLimit(limit, value);
  hipify_printf_buffer_size = value;
  return hipSuccess;
}

static inline hipError_t hipifyDeviceGetLimit(size_t* value, enum hipLimit_t limit) {
  if (limit != hipLimitPrintfFifoSize || !value) return hipDeviceGetLimit(value, limit);
  *value = hipify_printf_buffer_size;
  return hipSuccess;
}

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

#endif
#endif
