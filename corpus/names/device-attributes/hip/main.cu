#include "hipify_support/device_properties.h"
#include "hip/hip_runtime.h"
#include <cstdio>

int main() {
  hipDeviceProp_t gpu;
  hipifyGetDeviceProperties(&gpu, 0);
  int value;
  const auto compare = [&](const char* name, long long property) { printf("%s %d\n", name, value == property); };
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeMaxThreadsPerBlock, 0), compare("MaxThreadsPerBlock", gpu.maxThreadsPerBlock);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeMaxBlockDimX, 0), compare("MaxBlockDimX", gpu.maxThreadsDim[0]);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeMaxBlockDimY, 0), compare("MaxBlockDimY", gpu.maxThreadsDim[1]);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeMaxBlockDimZ, 0), compare("MaxBlockDimZ", gpu.maxThreadsDim[2]);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeMaxGridDimX, 0), compare("MaxGridDimX", gpu.maxGridSize[0]);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeMaxGridDimY, 0), compare("MaxGridDimY", gpu.maxGridSize[1]);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeMaxGridDimZ, 0), compare("MaxGridDimZ", gpu.maxGridSize[2]);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeMaxSharedMemoryPerBlock, 0), compare("MaxSharedMemoryPerBlock", gpu.sharedMemPerBlock);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeMaxRegistersPerBlock, 0), compare("MaxRegistersPerBlock", gpu.regsPerBlock);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeMaxThreadsPerMultiProcessor, 0), compare("MaxThreadsPerMultiProcessor", gpu.maxThreadsPerMultiProcessor);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeMultiprocessorCount, 0), compare("MultiProcessorCount", gpu.multiProcessorCount);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeL2CacheSize, 0), compare("L2CacheSize", gpu.l2CacheSize);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeMemoryBusWidth, 0), compare("GlobalMemoryBusWidth", gpu.memoryBusWidth);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeComputeCapabilityMajor, 0), compare("ComputeCapabilityMajor", gpu.major);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeComputeCapabilityMinor, 0), compare("ComputeCapabilityMinor", gpu.minor);
  hipifyDeviceGetAttribute(&value, hipDeviceAttributeWarpSize, 0), compare("WarpSize", gpu.warpSize);
}
