#include "hipify_support/shifts.h"
#include "hip/hip_runtime.h"

__global__ void count(int* bins, float* sums, unsigned long long* seen, const float4* points) {
  __shared__ float partial[32];
  float4 point = points[threadIdx.x];
  atomicAdd(&bins[int(point.w)], 1);
  atomicAdd(&partial[threadIdx.x % 32], point.x);
  atomicAdd(sums, point.y);
  atomicOr(seen, 1ull << HIPIFY_SHIFT_COUNT(threadIdx.x));
  atomicMax_system(bins, atomicCAS(bins + 1, 0, 1));
}
