#include "hipify_support/float_overloads.h"
#include "hip/hip_runtime.h"
#include <type_traits>

__global__ void turn(float* v) {
  static_assert(std::is_same<decltype(rsqrt(v[0])), float>::value, "single precision");
  sincos(v[0], &v[1], &v[2]);
}
