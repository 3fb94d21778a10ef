#include <cstdio>

struct __builtin_align__(16) Options {
  int scale;
};

__device__ __inline_hint__ int twice(int x) { return 2 * x; }

__global__ void __maxnreg__(64) scale(int* out, const __grid_constant__ Options options) {
  *out = twice(options.scale) + alignof(Options);
}

int main() {
  int* out;
  cudaMallocManaged(&out, sizeof *out);
  scale<<<1, 1>>>(out, Options{4});
  cudaDeviceSynchronize();
  printf("%d\n", *out);
}
