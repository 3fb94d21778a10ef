#include <cstdio>

__global__ void sum(float* v, int n) {
#pragma unroll
  float total = 0;
#pragma unroll -1
  for (int i = 0; i < n; ++i) total += v[i];
#pragma unroll 4
  // A loop follows, so this one stays.
  for (int i = 0; i < n; ++i) total *= v[i];
#pragma unroll
#pragma unroll 2
  while (total > 1) total /= 2;
#pragma unroll
  if (n) v[0] = total;
}

int main() {
  float* out;
  cudaMallocManaged(&out, 5 * sizeof *out);
  for (int i = 0; i < 5; ++i) out[i] = i + 1;
  sum<<<1, 1>>>(out, 5);
  cudaDeviceSynchronize();
  for (int i = 0; i < 5; ++i) printf("%g\n", out[i]);
}
