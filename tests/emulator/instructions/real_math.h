// Operations on reals that several opcodes share. They avoid branches and calls, so that lanes vectorise.
#pragma once
#include <type_traits>

#include "machine/numbers.h"

namespace emulator {

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 2, u16, std::conditional_t<sizeof(T) == 4, u32, u64>>;

inline f32 flush(f32 x) { return as<f32>(as<u32>(x) & (as<u32>(x) & 0x7f800000 ? ~0u : 1u << 31)); }

// A NaN loses to a number, and -0 is below +0.
template <class Real>
Real minimum(Real a, Real b) {
  const Real if_equal = as<Real>(BitsOf<Real>(as<BitsOf<Real>>(a) | as<BitsOf<Real>>(b)));
  return a == b ? if_equal : a < b || b != b ? a : b;
}

template <class Real>
Real maximum(Real a, Real b) {
  const Real if_equal = as<Real>(BitsOf<Real>(as<BitsOf<Real>>(a) & as<BitsOf<Real>>(b)));
  return a == b ? if_equal : a > b || b != b ? a : b;
}

// Rounds to an odd float on the way, so that the second rounding is the only one that shows.
inline f16 to_half(f64 x) {
  const f32 nearest = x;
  const f64 size = __builtin_fabs(x), rounded_size = __builtin_fabsf(nearest);
  return as<f32>((as<u32>(nearest) - (rounded_size > size)) | (rounded_size > size || rounded_size < size));
}

inline f16 fused(f16 a, f16 b, f16 c) { return to_half(f64(f32(a) * f32(b)) + f32(c)); }
inline f32 fused(f32 a, f32 b, f32 c) { return __builtin_fmaf(a, b, c); }
inline f64 fused(f64 a, f64 b, f64 c) { return __builtin_fma(a, b, c); }

inline f32 low_half(u32 pair) { return as<f16>(u16(pair)); }
inline f32 high_half(u32 pair) { return as<f16>(u16(pair >> 16)); }
inline f32 low_bfloat(u32 pair) { return as<f32>(pair << 16); }
inline f32 high_bfloat(u32 pair) { return as<f32>(pair & 0xffff0000); }
inline u32 pair_of(u16 low, u16 high) { return low | u32(high) << 16; }

inline u16 to_bfloat(f32 x) {
  const u32 bits = as<u32>(x);
  return x != x ? bits >> 16 | 0x40 : (bits + 0x7fff + bit(bits, 16)) >> 16;
}

}  // namespace emulator
