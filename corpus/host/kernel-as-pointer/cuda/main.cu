#include <cstdio>

template <class T, int N>
__global__ void fill(T* out) { *out = N; }

int main() {
  int* out;
  cudaMallocManaged(&out, sizeof *out);
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, fill<int, 3>);
  cudaFuncSetCacheConfig(fill<int, 3>, cudaFuncCachePreferL1);
  cudaFuncSetAttribute((const void*)fill<int, 3>, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024);
  void* arguments[] = {&out};
  cudaLaunchKernel(&fill<int, 3>, dim3(1), dim3(1), arguments);
  cudaDeviceSynchronize();
  printf("%d\n", *out);
}
