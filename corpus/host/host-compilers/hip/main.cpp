#include "hipify_support/fp8.h"
#include "hipify_support/host_qualifiers.h"
#include "hipify_support/host_small_floats.h"
#include "hipify_support/nvtx_loader.h"
#include <hip/hip_bf16.h>
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>
#include <roctracer/roctx.h>
#include <cassert>

struct __align__(16) Probe {
  float x, y, z;
};
static_assert(sizeof(Probe) == 16, "the host and the kernels must agree");

[[gnu::__noinline__]] static int bits(__hip_bfloat16 value) { return __hip_bfloat16_raw(value).x; }

int main() {
  roctxRangePushA("checks");
  assert(bits(__float2bfloat16(1.00390625f)) == 0x3f80 && bits(__float2bfloat16(1.01171875f)) == 0x3f82);
  assert(bits(__float2bfloat16(-3.4e38f)) == 0xff80 && __bfloat162float(__float2bfloat16(1e-39f)) > 0);
  assert(hipify_fp8_e4m3(1000.f).__x == 0x7e && float(hipify_fp8_e4m3(-0.3f)) == -0.3125f);
  assert(hipify_fp8_e5m2(2e-5f).__x == 1 && hipify::cvt_float_to_fp8(1e6f, __HIP_NOSAT, __HIP_E5M2) == 0x7c);
  roctxRangePop();
}
