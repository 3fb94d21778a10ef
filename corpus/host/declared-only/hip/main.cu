#include "hipify_support/device_properties.h"
#include "hipify_support/profiler_calls.h"
#include <hip/hip_runtime.h>
#include <hip/hip_runtime_api.h>
#include <hip/hip_runtime.h>

#include <cstdio>

__global__ void store(int* value) { *value = 7; }

int main() {
  hipDeviceProp_t properties;
  hipifyGetDeviceProperties(&properties, 0);
  printf("unified addressing %d\n", properties.unifiedAddressing);
  printf("profiler start %d\n", hipify_hipProfilerStart());

  int* value;
  hipMallocManaged(&value, sizeof *value);
  *value = 0;
  printf("cache %d\n", hipDeviceSetCacheConfig(hipFuncCachePreferNone));
  store<<<1, 1>>>(value);
  printf("synchronize %d\n", hipDeviceSynchronize());
  printf("value %d\n", *value);
  printf("profiler stop %d\n", hipify_hipProfilerStop());
}
