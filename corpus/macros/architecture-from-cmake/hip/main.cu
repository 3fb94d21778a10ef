#include "hipify_support/versions.h"
#include "hip/hip_runtime.h"

__global__ void twice(float* x) {
#ifdef HIPIFY_CUDA_ARCH
  static_assert(HIPIFY_CUDA_ARCH >= 800, "this needs Ampere");
#endif
#if HIPIFY_CUDA_ARCH >= 800
  *x *= 2;
#endif
}
