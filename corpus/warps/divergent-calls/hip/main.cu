#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"

__global__ void by_lane(int* data) {
  const int lane = threadIdx.x % 32;
  int v = data[lane];
  if (lane % 2) v = hipify_shfl_sync(0xffffffff, v, 0);
  else v = hipify_shfl_sync(0xffffffff, -v, 1);
  switch (lane) {
    case 0: data[0] = v; hipify_syncwarp(); break;
    default: hipify_syncwarp(); data[lane] = data[0];
  }
}

__global__ void fine(int* data) {
  const int warp = threadIdx.x >> 5;
  if (warp == 0) *data = hipify_any_sync(~0u, *data);
  else *data = hipify_any_sync(~0u, !*data);
  if (threadIdx.x % 32 < 16) *data = hipify_all_sync(0x0000ffff, *data);
  else *data = hipify_all_sync(0xffff0000, *data);
}
