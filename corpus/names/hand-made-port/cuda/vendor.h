#pragma once
#if defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_runtime.h>
#define cudaDeviceReset hipDeviceReset
constexpr int kVendor = 2;
#elif defined(__CUDACC__)
constexpr int kVendor = 1;
#endif
