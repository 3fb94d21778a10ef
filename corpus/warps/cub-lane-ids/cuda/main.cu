#include <cub/cub.cuh>

__global__ void ranks(unsigned* out) {
  __shared__ unsigned totals[256 / CUB_PTX_WARP_THREADS];
  const unsigned odd = cub::WARP_BALLOT(out[threadIdx.x] & 1, 0xffffffff);
  if (cub::LaneId() == 0) totals[threadIdx.x >> CUB_PTX_LOG_WARP_THREADS] = odd;
  out[threadIdx.x] = odd & cub::LaneMaskLt();
}
