#include "hipify_support/device_properties.h"
#include "hipify_support/warp_size.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void count_warps(int* warps) {
  if (threadIdx.x % hipify_warp_size == 0) atomicAdd(warps, 1);
}

static int four_warps(const hipDeviceProp_t* device) { return 4 * device->warpSize; }

int main() {
  hipDeviceProp_t devices[1];
  hipifyGetDeviceProperties(&devices[0], 0);
  int width, processors, warps = 0, *counter;
  hipifyDeviceGetAttribute(&width, hipDeviceAttributeWarpSize, 0);
  hipifyDeviceGetAttribute(&processors, hipDeviceAttributeMultiprocessorCount, 0);
  hipMalloc(&counter, sizeof warps);
  hipMemset(counter, 0, sizeof warps);
  count_warps<<<1, four_warps(devices) + devices[0].warpSize + width>>>(counter);
  hipMemcpy(&warps, counter, sizeof warps, hipMemcpyDeviceToHost);
  printf("%d warps\n", warps);
}
