#include "hipify_support/versions.h"
#include <hip/hip_runtime.h>
#include <cstdio>

__host__ __device__ int side() {
#if defined(HIPIFY_CUDA_ARCH) && HIPIFY_CUDA_ARCH >= 600
  return 2;
#elif defined(HIPIFY_CUDA_ARCH)
#error "too old a GPU"
#else
  return 1;
#endif
}

__global__ void ask(int* out) { *out = side(); }

int main() {
  int* out;
  hipMallocManaged(&out, sizeof(int));
  ask<<<1, 1>>>(out);
  hipDeviceSynchronize();
  std::printf("%d %d\n", side(), *out);
}
