#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>

#include <cstdio>

__global__ void store(int* value) { *value = 7; }

int main() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  printf("unified addressing %d\n", properties.unifiedAddressing);
  printf("profiler start %d\n", cudaProfilerStart());

  int* value;
  cudaMallocManaged(&value, sizeof *value);
  *value = 0;
  printf("cache %d\n", cuCtxSetCacheConfig(CU_FUNC_CACHE_PREFER_NONE));
  store<<<1, 1>>>(value);
  printf("synchronize %d\n", cuCtxSynchronize());
  printf("value %d\n", *value);
  printf("profiler stop %d\n", cudaProfilerStop());
}
