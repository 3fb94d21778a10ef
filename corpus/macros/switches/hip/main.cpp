#define HIP_API_PER_THREAD_DEFAULT_STREAM
#define __HIP_NO_HALF_OPERATORS__
#include "hipify_support/device_settings.h"
#define HIP_API_PER_THREAD_DEFAULT_STREAM
#define __HIP_NO_HALF_OPERATORS__
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

// Both runtimes switch to the per-thread entry points with macros.
#ifndef hipMemsetAsync
#error the default stream is not the per-thread one
#endif

inline __half operator+(const __half& left, const __half&) { return left; }

// Its support header includes the runtime at the top, so the definitions have to come there too.
hipError_t enlarge() { return hipifyDeviceSetLimit(hipLimitStackSize, 4096); }
