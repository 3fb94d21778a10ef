#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

struct Metres {
  float value;
  __device__ operator float() const { return value; }
};

__device__ void rotate(__half2* pairs, __hip_bfloat16* brain, size_t* sizes, volatile double* reals, Metres length) {
  const unsigned all = 0xffffffff;
  *pairs = hipify_shfl_xor_sync(all, *pairs, 1);
  *brain = hipify_shfl_down_sync(all, *brain, 1);
  *sizes = hipify_shfl_up_sync(all, *sizes, 1, 16);
  *reals = hipify_shfl_sync(all, *reals, 0);
  static_assert(sizeof(hipify_shfl_sync(all, 'c', 0)) == sizeof(int), "a char is shuffled as an int");
  reals[1] = hipify_shfl_sync(all, length, 0) / 2;
}

__global__ void each_lane(float* out) {
  __half2 pair = __floats2half2_rn(threadIdx.x, -1);
  __hip_bfloat16 brain = __float2bfloat16(threadIdx.x);
  size_t size = size_t(threadIdx.x) << 40;
  double reals[2] = {threadIdx.x + 0.25};
  rotate(&pair, &brain, &size, reals, Metres{float(threadIdx.x)});
  float* row = out + 5 * threadIdx.x;
  row[0] = __low2float(pair), row[1] = __bfloat162float(brain), row[2] = size >> 40, row[3] = reals[0], row[4] = reals[1];
}

int main() {
  float* out;
  hipMallocManaged(&out, 5 * 64 * sizeof *out);
  each_lane<<<1, 64>>>(out);
  hipDeviceSynchronize();
  const int threads[] = {0, 16, 31, 32, 49, 63};
  for (int thread : threads) {
    const float* row = out + 5 * thread;
    printf("%g %g %g %g %g\n", row[0], row[1], row[2], row[3], row[4]);
  }
}
