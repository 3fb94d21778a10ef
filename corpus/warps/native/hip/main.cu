#include "hipify_support/device_properties.h"
#include "hipify_support/groups.h"
#include "hipify_support/integer.h"
#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <hip/hip_cooperative_groups.h>

__global__ void any_width(int* out) {
  int v = out[threadIdx.x];
  for (int d = warpSize / 2; d > 0; d /= 2) v += hipify_shfl_down_sync(0xffffffff, v, d);
  const auto positive = hipify_ballot_sync(0xffffffff, v > 0);
  const unsigned narrow = hipify_activemask();
  hipify_syncwarp();
  const auto tile = hipify::groups::tiled_partition<16>(hipify::groups::this_thread_block());
  if (threadIdx.x % warpSize == __ffs(positive) - 1) out[threadIdx.x / warpSize] = v + narrow + tile.ballot(v);
}

__device__ int lane_0(int v) { return threadIdx.x % 32 ? 0 : hipify_shfl_sync(0xffffffff, v, 1); }
__device__ int row(int i) { return i / 32; }

void launch(const hipDeviceProp_t& device, int* out) { any_width<<<1, 4 * device.warpSize>>>(out); }

__global__ void total(int* out) {
  int v = threadIdx.x;
  for (int d = warpSize / 2; d > 0; d /= 2) v += hipify_shfl_down_sync(0xffffffff, v, d);
  const auto odd = hipify_ballot_sync(0xffffffff, threadIdx.x % 2);
  if (threadIdx.x % warpSize == 0) atomicAdd(out, v), atomicAdd(out + 1, hipify::popcll(odd)), atomicAdd(out + 2, 1);
}

int main() {
  hipDeviceProp_t device;
  hipifyGetDeviceProperties(&device, 0);
  int* out;
  hipMallocManaged(&out, 3 * sizeof *out);
  out[0] = out[1] = out[2] = 0;
  total<<<1, 128>>>(out);
  hipDeviceSynchronize();
  printf("%d %d %d\n", out[0], out[1], out[2] * device.warpSize);
}
