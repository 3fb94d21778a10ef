#pragma once
#include "hipify_support/lenient.h"
#include "hipify_support/warp_intrinsics.h"
#include "hipify_support/warp_size.h"

template <class T>
struct Complex {
  T re, im;
};

template <class T>
__device__ Complex<T> hipify_shfl_xor_sync(unsigned mask, Complex<T> z, int bits) {
  return {hipify_shfl_xor_sync(mask, z.re, bits), hipify_shfl_xor_sync(mask, z.im, bits)};
}

namespace geometry {
using ::hipify_shfl_down_sync;

__device__ inline int2 hipify_shfl_down_sync(unsigned mask, int2 p, unsigned delta, int width = hipify_warp_size) {
  return make_int2(::hipify_shfl_down_sync(mask, p.x, delta, width), hipify_shfl_down_sync(mask, p.y, delta, width));
}
}  // namespace geometry
