// ROCm's profiler calls always fail. CUDA's succeed and do nothing unless a profiler is attached.
#ifndef HIPIFY_PROFILER_CALLS_H
#define HIPIFY_PROFILER_CALLS_H
#include "platform.h"
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

#include <hip/hip_runtime_api.h>

static inline hipError_t hipify_hipProfilerStart(void) { return hipSuccess; }
static inline hipError_t hipify_hipProfilerStop(void) { return hipSuccess; }

#endif
#endif
