#include <cuda_bf16.h>
#include <cuda_fp16.h>

struct Metres {
  float value;
  __device__ operator float() const { return value; }
};

__global__ void rotate(__half2* pairs, __nv_bfloat16* brain, size_t* sizes, volatile double* reals, Metres length) {
  const unsigned all = 0xffffffff;
  *pairs = __shfl_xor_sync(all, *pairs, 1);
  *brain = __shfl_down_sync(all, *brain, 1);
  *sizes = __shfl_up_sync(all, *sizes, 1, 16);
  *reals = __shfl_sync(all, *reals, 0);
  static_assert(sizeof(__shfl_sync(all, 'c', 0)) == sizeof(int), "a char is shuffled as an int");
  reals[1] = __shfl_sync(all, length, 0) / 2;
}
