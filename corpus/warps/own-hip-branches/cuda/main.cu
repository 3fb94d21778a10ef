#include <cstdio>

#include "lanes.h"

__global__ void totals(int* out) {
  int sum = threadIdx.x;
  for (int step = LANES / 2; step; step /= 2) sum += __shfl_down_sync(everyone, sum, step);
  sum = BROADCAST(sum) + (votes(true) == everyone) + __popcll(votes(threadIdx.x % 3 == 0));
  if ((threadIdx.x & last_lane) == stride - 1) out[threadIdx.x >> LOG_LANES] = sum;
}

int main() {
  int* out;
  cudaMallocManaged(&out, 4 * sizeof *out);
  cudaMemset(out, 0, 4 * sizeof *out);
  totals<<<1, 4 * LANES>>>(out);
  cudaDeviceSynchronize();
  printf("%d %d %d %d\n", out[0], out[1], out[2], out[3]);
}
