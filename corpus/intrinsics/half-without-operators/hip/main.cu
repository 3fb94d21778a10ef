#include "hipify_support/atomics.h"
#include "hipify_support/half_convert.h"
#include "hipify_support/half_math.h"
#include "hipify_support/half_operators.h"
#include "hip/hip_runtime.h"
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

__global__ void activate(__half2* values, __hip_bfloat162* wide, __half* total, int count) {
  if (threadIdx.x >= count) return;
  __half2 value = hipify::hfma2_relu(values[threadIdx.x], values[0], hipify::hmin2(values[1], values[2]));
  atomicAdd(total, hipify::half_tanh(__low2half(value)));
  wide[threadIdx.x] = hipify::hmul2_rn(wide[0], hipify::float2bfloat162_rn(hipify::half2int_rn(*total)));
}
