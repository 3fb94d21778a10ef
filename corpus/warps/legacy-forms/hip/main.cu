#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#ifdef BEFORE_VOLTA
#define SHIFT(value, delta) hipify_shfl_down(value, delta)
#define VOTES(vote) (hipify_ballot(vote) + hipify_any(vote) + hipify_all(vote))

__device__ inline double hipify_shfl_down(double value, unsigned delta, int width = 32) {
  const int high = hipify_shfl_down(__double2hiint(value), delta, width);
  return __hiloint2double(high, hipify_shfl_down(__double2loint(value), delta, width));
}
__device__ int others(int v) { return hipify_shfl(v, 0) + hipify_shfl_up(v, 1) + hipify_shfl_xor(v, 1); }
#else
#define SHIFT(value, delta) hipify_shfl_down_sync(0xffffffff, value, delta)
#define VOTES(vote) hipify_ballot_sync(0xffffffff, vote)
#endif

__global__ void shift(double* values) { *values = SHIFT(*values, 1) + VOTES(*values > 0); }
