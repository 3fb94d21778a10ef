#include "hipify_support/cache_hints.h"
#include "hipify_support/half_compare.h"
#include "hipify_support/half_convert.h"
#include "hipify_support/half_math.h"
#include "hipify_support/half_operators.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <hip/hip_bf16.h>

__global__ void blend(__hip_bfloat162* pairs, const __hip_bfloat16* scale, size_t count, int* out) {
  __hip_bfloat162 gain = hipify::make_bfloat16_pair(__ldg(scale), hipify::float2bfloat16_rn(0.5f));
  pairs[0] = hipify::hfma2(pairs[0], gain, hipify::floats2bfloat162_rn(1, 2));
  pairs[1] = hipify::hmax2_nan(hipify::hgt2(pairs[0], gain), hipify::float2bfloat162_rn(0));
  out[0] = hipify::bfloat162int_rz(__hip_bfloat16(hipify::as_float(count))) + (pairs[0] < gain);
}

__hip_bfloat16 on_the_host(long steps, int few) { return __hadd((__hip_bfloat16)hipify::as_float(steps), __hip_bfloat16(few)); }

int main() {
  int* out;
  hipMallocManaged(&out, 4 * sizeof *out);
  __hip_bfloat162* pairs = reinterpret_cast<__hip_bfloat162*>(out + 1);
  __hip_bfloat16* scale = reinterpret_cast<__hip_bfloat16*>(out + 3);
  pairs[0] = hipify::floats2bfloat162_rn(-1.0078125f, -7), *scale = __float2bfloat16(1.0078125f);
  blend<<<1, 1>>>(pairs, scale, 1003, out);
  hipDeviceSynchronize();
  printf("%d %x %x %g\n", out[0], out[1], out[2], __bfloat162float(on_the_host(1003, 5)));
}
