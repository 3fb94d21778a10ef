// The fp4 types, in software, so that they need no ROCm 7.
#ifndef HIPIFY_FP4_TYPES_H
#define HIPIFY_FP4_TYPES_H

#include "fp8.h"

#ifdef HIPIFY_HAS_SCALAR
namespace hipify {
namespace fp4 {

// The sizes are 0, 0.5, 1, 1.5, 2, 3, 4 and 6. A tie goes to the even code, and NaN to the largest.
template <class Real>
HIPIFY_SCALAR uint8_t encoded(Real x) {
  const Real size = x < 0 ? -x : x;
  const unsigned code = (size > 0.25f) + (size >= 0.75f) + (size > 1.25f) + (size >= 1.75f) + (size > 2.5f) +
                        (size >= 3.5f) + (size > 5.0f);
  return x != x ? 7 : scalar::bits_of(x) >> (8 * sizeof x - 1) << 3 | code;
}

HIPIFY_SCALAR float value(unsigned code) {
  return __builtin_copysignf(0.5f * (0xc8643210 >> 4 * (code & 7) & 15), code & 8 ? -1 : 1);
}

HIPIFY_SCALAR uint32_t halves(unsigned codes) {
  return scalar::pair_of(scalar::Half::nearest(value(codes)), scalar::Half::nearest(value(codes >> 4)));
}

}  // namespace fp4
}  // namespace hipify

// Classes outside any namespace, since projects declare them ahead.
struct hipify_fp4_e2m1 {
  uint8_t __x;
  hipify_fp4_e2m1() = default;
  HIPIFY_SCALAR explicit hipify_fp4_e2m1(double x) : __x(hipify::fp4::encoded(x)) {}
  template <class T, class = decltype(float(std::declval<T>()))>
  HIPIFY_SCALAR explicit hipify_fp4_e2m1(T x) : __x(hipify::fp4::encoded(float(x))) {}

  HIPIFY_SCALAR explicit operator float() const { return hipify::fp4::value(__x); }
  HIPIFY_SCALAR explicit operator double() const { return hipify::fp4::value(__x); }
  HIPIFY_SCALAR explicit operator __half() const { return hipify::scalar::bit_cast<__half>(uint16_t(hipify::fp4::halves(__x))); }
  HIPIFY_SCALAR explicit operator __hip_bfloat16() const { return hipify::float2bfloat16_rn(hipify::fp4::value(__x)); }
};

struct hipify_fp4x2_e2m1 {
  uint8_t __x;
  hipify_fp4x2_e2m1() = default;
  HIPIFY_SCALAR explicit hipify_fp4x2_e2m1(float2 x) : __x(hipify::fp4::encoded(x.x) | hipify::fp4::encoded(x.y) << 4) {}
  HIPIFY_SCALAR explicit hipify_fp4x2_e2m1(double2 x) : __x(hipify::fp4::encoded(x.x) | hipify::fp4::encoded(x.y) << 4) {}
  HIPIFY_SCALAR explicit hipify_fp4x2_e2m1(__half2 x) : hipify_fp4x2_e2m1(hipify::fp8::widened<hipify::scalar::Half>(x)) {}
  HIPIFY_SCALAR explicit hipify_fp4x2_e2m1(__hip_bfloat162 x)
      : hipify_fp4x2_e2m1(hipify::fp8::widened<hipify::scalar::Bfloat16>(x)) {}

  HIPIFY_SCALAR explicit operator __half2() const { return hipify::scalar::bit_cast<__half2>(hipify::fp4::halves(__x)); }
  HIPIFY_SCALAR explicit operator float2() const { return make_float2(hipify::fp4::value(__x), hipify::fp4::value(__x >> 4)); }
};

struct hipify_fp4x4_e2m1 {
  uint16_t __x;
  hipify_fp4x4_e2m1() = default;
  template <class Pair>
  HIPIFY_SCALAR explicit hipify_fp4x4_e2m1(Pair low, Pair high)
      : __x(hipify_fp4x2_e2m1(low).__x | hipify_fp4x2_e2m1(high).__x << 8) {}
  HIPIFY_SCALAR explicit hipify_fp4x4_e2m1(float4 x) : hipify_fp4x4_e2m1(make_float2(x.x, x.y), make_float2(x.z, x.w)) {}
  HIPIFY_SCALAR explicit hipify_fp4x4_e2m1(double4 x) : hipify_fp4x4_e2m1(make_double2(x.x, x.y), make_double2(x.z, x.w)) {}

  HIPIFY_SCALAR explicit operator float4() const {
    using hipify::fp4::value;
    return make_float4(value(__x), value(__x >> 4), value(__x >> 8), value(__x >> 12));
  }
};

#endif
#endif
