#include "hipify_support/warp_queries.h"
#include "hip/hip_runtime.h"
#include <cstdio>

int main() {
  hipDeviceProp_t gpu;
  hipGetDeviceProperties(&gpu, 0);
  int value;
  const auto compare = [&](const char* name, long long property) { printf("%s %d\n", name, value == property); };
  hipDeviceGetAttribute(&value, hipDeviceAttributeMaxThreadsPerBlock, 0), compare("MaxThreadsPerBlock", gpu.maxThreadsPerBlock);
  hipDeviceGetAttribute(&value, hipDeviceAttributeMaxBlockDimX, 0), compare("MaxBlockDimX", gpu.maxThreadsDim[0]);
  hipDeviceGetAttribute(&value, hipDeviceAttributeMaxBlockDimY, 0), compare("MaxBlockDimY", gpu.maxThreadsDim[1]);
  hipDeviceGetAttribute(&value, hipDeviceAttributeMaxBlockDimZ, 0), compare("MaxBlockDimZ", gpu.maxThreadsDim[2]);
  hipDeviceGetAttribute(&value, hipDeviceAttributeMaxGridDimX, 0), compare("MaxGridDimX", gpu.maxGridSize[0]);
  hipDeviceGetAttribute(&value, hipDeviceAttributeMaxGridDimY, 0), compare("MaxGridDimY", gpu.maxGridSize[1]);
  hipDeviceGetAttribute(&value, hipDeviceAttributeMaxGridDimZ, 0), compare("MaxGridDimZ", gpu.maxGridSize[2]);
  hipDeviceGetAttribute(&value, hipDeviceAttributeMaxSharedMemoryPerBlock, 0), compare("MaxSharedMemoryPerBlock", gpu.sharedMemPerBlock);
  hipDeviceGetAttribute(&value, hipDeviceAttributeMaxRegistersPerBlock, 0), compare("MaxRegistersPerBlock", gpu.regsPerBlock);
  hipDeviceGetAttribute(&value, hipDeviceAttributeMaxThreadsPerMultiProcessor, 0), compare("MaxThreadsPerMultiProcessor", gpu.maxThreadsPerMultiProcessor);
  hipDeviceGetAttribute(&value, hipDeviceAttributeMultiprocessorCount, 0), compare("MultiProcessorCount", gpu.multiProcessorCount);
  hipDeviceGetAttribute(&value, hipDeviceAttributeL2CacheSize, 0), compare("L2CacheSize", gpu.l2CacheSize);
  hipDeviceGetAttribute(&value, hipDeviceAttributeMemoryBusWidth, 0), compare("GlobalMemoryBusWidth", gpu.memoryBusWidth);
  hipDeviceGetAttribute(&value, hipDeviceAttributeComputeCapabilityMajor, 0), compare("ComputeCapabilityMajor", gpu.major);
  hipDeviceGetAttribute(&value, hipDeviceAttributeComputeCapabilityMinor, 0), compare("ComputeCapabilityMinor", gpu.minor);
  hipify_get_attribute(&value, hipDeviceAttributeWarpSize, 0), compare("WarpSize", hipify_warp_size_of(gpu));
}
