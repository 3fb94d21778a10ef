#include "hipify_support/device_properties.h"
#include "hip/hip_runtime.h"
#include <cstdio>

template <class T, int N>
__global__ void fill(T* out) { *out = N; }

int main() {
  int* out;
  hipMallocManaged(&out, sizeof *out);
  hipFuncAttributes attributes;
  hipifyFuncGetAttributes(&attributes, reinterpret_cast<const void*>(fill<int, 3>));
  hipFuncSetCacheConfig(reinterpret_cast<const void*>(fill<int, 3>), hipFuncCachePreferL1);
  hipFuncSetAttribute((const void*)fill<int, 3>, hipFuncAttributeMaxDynamicSharedMemorySize, 1024);
  void* arguments[] = {&out};
  hipLaunchKernel(reinterpret_cast<const void*>(&fill<int, 3>), dim3(1), dim3(1), arguments);
  hipDeviceSynchronize();
  printf("%d\n", *out);
}
