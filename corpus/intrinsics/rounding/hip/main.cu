#include "hipify_support/rounding.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void bounds(float* out) {
  float third = 1.0f / 3 + out[0];
  out[0] = hipify::fadd_rn(hipify::fmul_rn(third, 3), -1);
  out[1] = hipify::fdiv_rd(1, 3), out[2] = hipify::fdiv_ru(1, 3);
  out[3] = hipify::fsqrt_rn(third), out[4] = hipify::fmaf_rz(third, third, third);
  out[5] = hipify::dadd_ru(1, 1e-30) - 1;
  out[6] = hipify::dmul_rd(third, 0.1) - hipify::dmul_ru(third, 0.1);
}

int main() {
  float* data;
  hipMalloc(&data, 7 * sizeof(float));
  hipMemset(data, 0, 7 * sizeof(float));
  bounds<<<1, 1>>>(data);
  float result[7];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (float value : result) printf("%a\n", value);
}
