#include "hipify_support/runtime_calls.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__constant__ int scale;
__global__ void apply(int* value) { *value *= scale; }

int main() {
  hipEvent_t timed, untimed;
  hipEventCreate(&timed);
  hipify::hipEventCreate(&untimed, hipEventDisableTiming);
  int *on_host, *on_device, three = 3;
  hipHostAlloc(&on_host, sizeof(int), hipHostMallocMapped);
  hipify::hipHostGetDevicePointer(&on_device, on_host, 0);
  hipHostGetDevicePointer((void**)&on_device, on_host, 0);
  *on_host = 7;
  hipify::hipMemcpyToSymbolAsync(scale, &three, sizeof three);
  hipMemcpyToSymbolAsync(scale, &three, sizeof three, 0, hipMemcpyHostToDevice, 0);
  void* arguments[] = {&on_device};
  hipify::hipLaunchCooperativeKernel(apply, 1, 1, arguments);
  hipDeviceSynchronize();
  printf("%d\n", *on_host);
}
