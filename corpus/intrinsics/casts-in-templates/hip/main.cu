#include "hipify_support/half_convert.h"
#include "hip/hip_runtime.h"
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

template <typename To, typename From>
__global__ void convert(To* out, const From* in, int fill) {
  *out = static_cast<To>(hipify::castable_to<To>(*in));
  out[1] = (To)hipify::castable_to<To>(in[1]);
  out[2] = To(fill);
}

template __global__ void convert(half*, const __hip_bfloat16*, int);
template __global__ void convert(__hip_bfloat16*, const half*, int);
template __global__ void convert(__hip_bfloat16*, const long long*, int);
template __global__ void convert(float*, const half*, int);
