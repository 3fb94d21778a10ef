#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

struct Metres {
  float value;
  __device__ operator float() const { return value; }
};

__global__ void rotate(__half2* pairs, __hip_bfloat16* brain, size_t* sizes, volatile double* reals, Metres length) {
  const unsigned all = 0xffffffff;
  *pairs = hipify_shfl_xor_sync(all, *pairs, 1);
  *brain = hipify_shfl_down_sync(all, *brain, 1);
  *sizes = hipify_shfl_up_sync(all, *sizes, 1, 16);
  *reals = hipify_shfl_sync(all, *reals, 0);
  static_assert(sizeof(hipify_shfl_sync(all, 'c', 0)) == sizeof(int), "a char is shuffled as an int");
  reals[1] = hipify_shfl_sync(all, length, 0) / 2;
}
