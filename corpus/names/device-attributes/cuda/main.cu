#include <cstdio>

int main() {
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  int value;
  const auto compare = [&](const char* name, long long property) { printf("%s %d\n", name, value == property); };
  cudaDeviceGetAttribute(&value, cudaDevAttrMaxThreadsPerBlock, 0), compare("MaxThreadsPerBlock", gpu.maxThreadsPerBlock);
  cudaDeviceGetAttribute(&value, cudaDevAttrMaxBlockDimX, 0), compare("MaxBlockDimX", gpu.maxThreadsDim[0]);
  cudaDeviceGetAttribute(&value, cudaDevAttrMaxBlockDimY, 0), compare("MaxBlockDimY", gpu.maxThreadsDim[1]);
  cudaDeviceGetAttribute(&value, cudaDevAttrMaxBlockDimZ, 0), compare("MaxBlockDimZ", gpu.maxThreadsDim[2]);
  cudaDeviceGetAttribute(&value, cudaDevAttrMaxGridDimX, 0), compare("MaxGridDimX", gpu.maxGridSize[0]);
  cudaDeviceGetAttribute(&value, cudaDevAttrMaxGridDimY, 0), compare("MaxGridDimY", gpu.maxGridSize[1]);
  cudaDeviceGetAttribute(&value, cudaDevAttrMaxGridDimZ, 0), compare("MaxGridDimZ", gpu.maxGridSize[2]);
  cudaDeviceGetAttribute(&value, cudaDevAttrMaxSharedMemoryPerBlock, 0), compare("MaxSharedMemoryPerBlock", gpu.sharedMemPerBlock);
  cudaDeviceGetAttribute(&value, cudaDevAttrMaxRegistersPerBlock, 0), compare("MaxRegistersPerBlock", gpu.regsPerBlock);
  cudaDeviceGetAttribute(&value, cudaDevAttrMaxThreadsPerMultiProcessor, 0), compare("MaxThreadsPerMultiProcessor", gpu.maxThreadsPerMultiProcessor);
  cudaDeviceGetAttribute(&value, cudaDevAttrMultiProcessorCount, 0), compare("MultiProcessorCount", gpu.multiProcessorCount);
  cudaDeviceGetAttribute(&value, cudaDevAttrL2CacheSize, 0), compare("L2CacheSize", gpu.l2CacheSize);
  cudaDeviceGetAttribute(&value, cudaDevAttrGlobalMemoryBusWidth, 0), compare("GlobalMemoryBusWidth", gpu.memoryBusWidth);
  cudaDeviceGetAttribute(&value, cudaDevAttrComputeCapabilityMajor, 0), compare("ComputeCapabilityMajor", gpu.major);
  cudaDeviceGetAttribute(&value, cudaDevAttrComputeCapabilityMinor, 0), compare("ComputeCapabilityMinor", gpu.minor);
  cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 0), compare("WarpSize", gpu.warpSize);
}
