#include "hip/hip_runtime.h"
#include <cstdio>

struct __align__(16) Options {
  int scale;
};

__device__ int twice(int x) { return 2 * x; }

__global__ void scale(int* out, const Options options) {
  *out = twice(options.scale) + alignof(Options);
}

int main() {
  int* out;
  hipMallocManaged(&out, sizeof *out);
  scale<<<1, 1>>>(out, Options{4});
  hipDeviceSynchronize();
  printf("%d\n", *out);
}
