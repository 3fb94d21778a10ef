#include "hipify_support/warp_cub.h"
#include "hip/hip_runtime.h"
#include <hipcub/hipcub.hpp>

__global__ void ranks(unsigned* out) {
  __shared__ unsigned totals[256 / HIPIFY_PTX_WARP_THREADS];
  const unsigned odd = hipify::WARP_BALLOT(out[threadIdx.x] & 1, 0xffffffff);
  if (hipify::LaneId() == 0) totals[threadIdx.x >> HIPIFY_PTX_LOG_WARP_THREADS] = odd;
  out[threadIdx.x] = odd & hipify::LaneMaskLt();
}
