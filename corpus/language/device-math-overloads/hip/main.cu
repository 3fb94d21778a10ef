#include "hipify_support/device_math.h"
#include "hipify_support/float_overloads.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <type_traits>

__global__ void turn(float* v) {
  static_assert(std::is_same<decltype(rsqrt(v[0])), float>::value, "single precision");
  sincos(v[0], &v[1], &v[2]);
}

__global__ void roots(float* v) { v[3] = rsqrt(v[0]), v[4] = sinpi(v[0]), v[5] = normcdf(v[0]); }

int main() {
  float* out;
  hipMallocManaged(&out, 6 * sizeof *out);
  out[0] = 0.25f;
  turn<<<1, 1>>>(out);
  roots<<<1, 1>>>(out);
  hipDeviceSynchronize();
  for (int i = 0; i < 6; ++i) printf("%.4f\n", out[i]);
}
