// The driver's old way to launch: arguments and the block's shape are set on the function, one call at a time.
// It serves C as well as C++.
#ifndef HIPIFY_PARAMETER_LAUNCHES_H
#define HIPIFY_PARAMETER_LAUNCHES_H
#include "handle_records.h"
#include "platform.h"
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

#include <hip/hip_runtime_api.h>
#include <string.h>

enum { hipifyMostParameterBytes = 4096 };

typedef struct hipifyPendingLaunch {
  size_t size;
  unsigned x, y, z, shared;
  char parameters[hipifyMostParameterBytes];
} hipifyPendingLaunch;

#define HIPIFY_PENDING_LAUNCH(launch, kernel, is_valid)                                                              \
  hipifyPendingLaunch* const launch =                                                                                \
      (hipifyPendingLaunch*)hipifyRecordOf(kernel, hipifyRecordOfLaunch, sizeof(hipifyPendingLaunch));               \
  if (!(kernel)) return hipErrorInvalidHandle;                                                                       \
  if (!launch) return hipErrorOutOfMemory;                                                                           \
  if (!(is_valid)) return hipErrorInvalidValue

static inline hipError_t hipifyParamSetv(hipFunction_t kernel, int offset, const void* value, unsigned bytes) {
  HIPIFY_PENDING_LAUNCH(launch, kernel, value && offset >= 0 && (size_t)offset + bytes <= hipifyMostParameterBytes);
  memcpy(launch->parameters + offset, value, bytes);
  return hipSuccess;
}

static inline hipError_t hipifyParamSeti(hipFunction_t kernel, int offset, unsigned value) {
  return hipifyParamSetv(kernel, offset, &value, sizeof value);
}

static inline hipError_t hipifyParamSetf(hipFunction_t kernel, int offset, float value) {
  return hipifyParamSetv(kernel, offset, &value, sizeof value);
}

static inline hipError_t hipifyParamSetSize(hipFunction_t kernel, unsigned bytes) {
  HIPIFY_PENDING_LAUNCH(launch, kernel, bytes <= hipifyMostParameterBytes);
  launch->size = bytes;
  return hipSuccess;
}

static inline hipError_t hipifyFuncSetBlockShape(hipFunction_t kernel, int x, int y, int z) {
  HIPIFY_PENDING_LAUNCH(launch, kernel, x > 0 && y > 0 && z > 0);
  launch->x = x, launch->y = y, launch->z = z;
  return hipSuccess;
}

static inline hipError_t hipifyFuncSetSharedSize(hipFunction_t kernel, unsigned bytes) {
  HIPIFY_PENDING_LAUNCH(launch, kernel, 1);
  launch->shared = bytes;
  return hipSuccess;
}

static inline hipError_t hipifyLaunchGridAsync(hipFunction_t kernel, int width, int height, hipStream_t stream) {
  HIPIFY_PENDING_LAUNCH(launch, kernel, width > 0 && height > 0);
  void* buffer[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, launch->parameters, HIP_LAUNCH_PARAM_BUFFER_SIZE, &launch->size,
                    HIP_LAUNCH_PARAM_END};
  return hipModuleLaunchKernel(kernel, width, height, 1, launch->x, launch->y, launch->z, launch->shared, stream, NULL,
                               launch->size ? buffer : NULL);
}

static inline hipError_t hipifyLaunchGrid(hipFunction_t kernel, int width, int height) {
  return hipifyLaunchGridAsync(kernel, width, height, NULL);
}

static inline hipError_t hipifyLaunchBlock(hipFunction_t kernel) { return hipifyLaunchGrid(kernel, 1, 1); }

#undef HIPIFY_PENDING_LAUNCH

#endif
#endif
