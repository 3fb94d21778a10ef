#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#define hipify_shfl_up(value, delta) hipify_shfl_up_sync(0xffffffff, value, delta)
#define SHUFFLE(direction, ...) hipify_shfl_##direction##_sync(0xffffffff, __VA_ARGS__)
#define MASKED(call, ...) call##_sync(0xffffffff, __VA_ARGS__)

__global__ void mix(int* values, bool __all) {
  // __shfl_sync in a comment stays.
  if (__all) *values = hipify_shfl_up(*values, 1) + SHUFFLE(down, *values, 1) + MASKED(hipify_ballot, *values);
}
