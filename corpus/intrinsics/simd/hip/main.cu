#include "hipify_support/simd.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void align(unsigned* out) {
  unsigned a = 0x80ff017f + out[0], b = 0x7f0102f0;
  bool from_a;
  out[0] = hipify::vaddss4(a, b) ^ hipify::vsubus2(a, b);
  out[1] = hipify::vcmpgts4(a, b) & hipify::vavgu4(a, b);
  out[2] = hipify::vsadu4(a, b);
  out[3] = hipify::dp4a(int(a), int(b), 1) + hipify::dp2a_hi(a, b, 2u);
  out[4] = hipify::dp4a(make_char4(1, -2, 3, -4), make_char4(5, 6, 7, 8), 0);
  out[5] = hipify::viaddmax_s16x2_relu(a, b, 3) + hipify::vimax3_s32(a, b, 0);
  out[6] = hipify::vibmin_u32(a, b, &from_a);
  out[7] = from_a;
}

int main() {
  unsigned* data;
  hipMalloc(&data, 8 * sizeof(unsigned));
  hipMemset(data, 0, 8 * sizeof(unsigned));
  align<<<1, 1>>>(data);
  unsigned result[8];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
