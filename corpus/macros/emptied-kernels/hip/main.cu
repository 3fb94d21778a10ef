#include "hipify_support/execution.h"
#include "hipify_support/versions.h"
#include "hip/hip_runtime.h"
#define AMPERE 800
#if HIPIFY_CUDA_ARCH >= 900
#define HAS_CLUSTERS
#endif
#define NO_DEVICE_CODE hipify::trap()

__global__ void twice(float* x, int n) {
  const int i = threadIdx.x;
  if (i >= n) return;
#if HIPIFY_CUDA_ARCH >= AMPERE
  x[i] *= 2;
#endif
}

__global__ void in_clusters(float* x) {
  x[0] = 0;
#ifdef HAS_CLUSTERS
  x[1] = 1;
#else
  NO_DEVICE_CODE;
#endif
}

__device__ float unanswered(float x) {
#if HIPIFY_CUDA_ARCH >= 750
  return tanhf(x);
#else
  hipify::trap();
  return 0;
#endif
}

__device__ void warm_cache(const float* x) {
#if HIPIFY_CUDA_ARCH >= 800
  __ldg(x);
#endif
}

__global__ void either_way(float* x) {
#if HIPIFY_CUDA_ARCH >= 800
  *x = fmaf(*x, 2, 0);
#else
  *x *= 2;
#endif
}
