#include "hipify_support/integer.h"
#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#include <cstdio>

#include "lanes.h"

__global__ void totals(int* out) {
  int sum = threadIdx.x;
  for (int step = LANES / 2; step; step /= 2) sum += hipify_shfl_down_sync(everyone, sum, step);
  sum = BROADCAST(sum) + (votes(true) == everyone) + hipify::popcll(votes(threadIdx.x % 3 == 0));
  if ((threadIdx.x & last_lane) == stride - 1) out[threadIdx.x >> LOG_LANES] = sum;
}

int main() {
  int* out;
  hipMallocManaged(&out, 4 * sizeof *out);
  hipMemset(out, 0, 4 * sizeof *out);
  totals<<<1, 4 * LANES>>>(out);
  hipDeviceSynchronize();
  printf("%d %d %d %d\n", out[0], out[1], out[2], out[3]);
}
