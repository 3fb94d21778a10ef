#include <cuda_runtime.h>
#include <cstdio>

__host__ __device__ int side() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 600
  return 2;
#elif defined(__CUDA_ARCH__)
#error "too old a GPU"
#else
  return 1;
#endif
}

__global__ void ask(int* out) { *out = side(); }

int main() {
  int* out;
  cudaMallocManaged(&out, sizeof(int));
  ask<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  std::printf("%d %d\n", side(), *out);
}
