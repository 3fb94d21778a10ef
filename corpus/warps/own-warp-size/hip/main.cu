#include "hipify_support/device_properties.h"
#include "hipify_support/min_max.h"
#include "hipify_support/warp_size.h"
#include "hip/hip_runtime.h"
#include <cstdio>

struct Tiling {
  int warpSize;
  __host__ __device__ int warps(int threads) const { return threads / warpSize; }
  __host__ __device__ bool same(const Tiling& other) const { return this->warpSize == other.warpSize; }
};

int round_up(int threads, int warpSize) { return (threads + warpSize - 1) / warpSize * warpSize; }

__global__ void locate(int* out, Tiling tiling) {
  out[0] = threadIdx.x / hipify_warp_size + tiling.warpSize;
  {
    const int warpSize = 16;
    out[1] = threadIdx.x / warpSize;
  }
  out[2] = min(hipify_warp_size, out[0]);
}

Tiling tiling_for(const hipDeviceProp_t& properties) {
  Tiling tiling;
  tiling.warpSize = properties.warpSize;
  return tiling;
}

int main() {
  hipDeviceProp_t properties;
  hipifyGetDeviceProperties(&properties, 0);
  int* out;
  hipMallocManaged(&out, 3 * sizeof *out);
  locate<<<1, 1>>>(out, Tiling{50});
  hipDeviceSynchronize();
  printf("%d %d %d %d %d\n", out[0], out[1], out[2], tiling_for(properties).warps(256), round_up(5, 4));
}
