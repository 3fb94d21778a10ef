#include "hip/hip_runtime.h"

__global__ void sum(float* v, int n) {

  float total = 0;

  for (int i = 0; i < n; ++i) total += v[i];
#pragma unroll 4
  // A loop follows, so this one stays.
  for (int i = 0; i < n; ++i) total *= v[i];

#pragma unroll 2
  while (total > 1) total /= 2;

  if (n) v[0] = total;
}
