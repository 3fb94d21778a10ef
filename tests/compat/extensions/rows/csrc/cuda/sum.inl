__device__ float warp_sum(float value) {
  for (int step = C10_WARP_SIZE / 2; step; step /= 2) value += __shfl_down_sync(0xffffffff, value, step);
  return WARP_SHFL(value, 0);
}
