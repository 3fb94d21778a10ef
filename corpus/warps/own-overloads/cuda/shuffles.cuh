#pragma once

template <class T>
struct Complex {
  T re, im;
};

template <class T>
__device__ Complex<T> __shfl_xor_sync(unsigned mask, Complex<T> z, int bits) {
  return {__shfl_xor_sync(mask, z.re, bits), __shfl_xor_sync(mask, z.im, bits)};
}

namespace geometry {
using ::__shfl_down_sync;

__device__ inline int2 __shfl_down_sync(unsigned mask, int2 p, unsigned delta, int width = warpSize) {
  return make_int2(::__shfl_down_sync(mask, p.x, delta, width), __shfl_down_sync(mask, p.y, delta, width));
}
}  // namespace geometry
