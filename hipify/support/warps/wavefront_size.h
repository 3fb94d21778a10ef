// warpSize where it has to be a constant in device code, or to exist in host code. ROCm 7 made it neither.
#ifndef HIPIFY_WAVEFRONT_SIZE_H
#define HIPIFY_WAVEFRONT_SIZE_H

#include "warp_size.h"

#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#endif

#if defined(__HIPCC__) && HIP_VERSION_MAJOR >= 7
extern "C++" {
__device__ constexpr int hipify_wavefront_size() { return HIPIFY_WARP_LANES; }

// One program can hold code for GPUs of both widths, so the host has to ask.
__host__ inline int hipify_wavefront_size() {
  int device = 0, lanes = 0;
  if (hipGetDevice(&device) != hipSuccess) return 64;
  return hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, device) == hipSuccess ? lanes : 64;
}
}
#define HIPIFY_WAVEFRONT_SIZE hipify_wavefront_size()
#else
#define HIPIFY_WAVEFRONT_SIZE warpSize
#endif

#endif
