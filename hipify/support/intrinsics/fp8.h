// The fp8 types and conversions, in software. HIP's do not saturate infinity, round some tiny numbers up,
// put the second of two pairs first, and on gfx942 have CUDA's formats for the host alone.
#ifndef HIPIFY_FP8_H
#define HIPIFY_FP8_H

#include "half_convert.h"
#include "host_small_floats.h"

#ifdef HIPIFY_HAS_SCALAR
#include <hip/hip_fp8.h>

namespace hipify {
namespace fp8 {

typedef __hip_fp8_interpretation_t Form;
typedef __hip_saturation_t Overflow;
constexpr uint8_t not_a_number = 0x7f;

// Rounds to nearest even. After the largest number comes infinity in e5m2, and NaN in e4m3.
HIPIFY_SCALAR uint8_t encoded(float x, Overflow overflow, Form form) {
  const uint32_t digits = form == __HIP_E4M3 ? 3 : 2, bias = form == __HIP_E4M3 ? 7 : 15, dropped = 23 - digits;
  const uint32_t bits = scalar::bits_of(x), size = bits & 0x7fffffff, largest = form == __HIP_E4M3 ? 0x7e : 0x7b;
  if (size > 0x7f800000) return not_a_number;
  // Adding this leaves the digits of a subnormal result at the end of the sum.
  const uint32_t addend = (128 - bias + dropped) << 23;
  const uint32_t code = size < (128 - bias) << 23
                            ? scalar::bits_of(__builtin_fabsf(x) + scalar::bit_cast<float>(addend)) - addend
                            : ((size + (1 << (dropped - 1)) - 1 + (size >> dropped & 1)) >> dropped) - ((127 - bias) << digits);
  return (bits >> 24 & 0x80) | scalar::lesser(code, largest + (overflow == __HIP_NOSAT));
}

// An odd last bit stands for all that float drops, so that no tie arises.
HIPIFY_SCALAR uint8_t encoded(double x, Overflow overflow, Form form) {
  const uint64_t bits = scalar::bits_of(x), tail = (1 << 29) - 1;
  if (x != x) return (bits >> 56 & 0x80) | 0x7e | (form == __HIP_E4M3 || bits >> 50 & 1);
  return encoded(float(scalar::bit_cast<double>((bits | ((bits & tail) + tail)) & ~tail)), overflow, form);
}

template <class Pair>
HIPIFY_SCALAR uint16_t encoded_pair(Pair x, Overflow overflow, Form form) {
  return encoded(x.x, overflow, form) | encoded(x.y, overflow, form) << 8;
}

// A half or a pair of them, raw or not, as floats.
template <class Format, class T>
HIPIFY_SCALAR float2 widened(T x) {
  const uint32_t bits = scalar::bits_of(x);
  return make_float2(Format::value(uint16_t(bits)), Format::value(bits >> 16));
}

HIPIFY_SCALAR float value(uint8_t code, Form form) {
  if (form != __HIP_E4M3) return scalar::Half::value(code << 8);
  if ((code & 0x7f) == not_a_number) return __builtin_nanf("");
  return scalar::Half::value((code & 0x80) << 8 | (code & 0x7f) << 7) * 256;
}

template <class T>
HIPIFY_SCALAR T halves(uint16_t codes, Form form) {
  const auto half = [=](uint8_t code) { return scalar::Half::nearest(value(code, form)); };
  return scalar::bit_cast<T>(scalar::Unsigned<sizeof(T)>(scalar::pair_of(half(codes), half(codes >> 8))));
}

template <class T>
using IfInteger = typename std::enable_if<std::is_integral<T>::value, int>::type;

template <Form F>
struct One {
  uint8_t __x;
  One() = default;
  HIPIFY_SCALAR explicit One(float x) : __x(encoded(x, __HIP_SATFINITE, F)) {}
  HIPIFY_SCALAR explicit One(double x) : __x(encoded(x, __HIP_SATFINITE, F)) {}
  HIPIFY_SCALAR explicit One(__half x) : One(as_float(x)) {}
  HIPIFY_SCALAR explicit One(__hip_bfloat16 x) : One(as_float(x)) {}
  template <class T, IfInteger<T> = 0>
  HIPIFY_SCALAR explicit One(T x) : One(float(x)) {}

  HIPIFY_SCALAR explicit operator float() const { return value(__x, F); }
  HIPIFY_SCALAR explicit operator double() const { return value(__x, F); }
  HIPIFY_SCALAR explicit operator __half() const { return halves<__half>(__x, F); }
  HIPIFY_SCALAR explicit operator __hip_bfloat16() const { return float2bfloat16_rn(value(__x, F)); }
  HIPIFY_SCALAR explicit operator bool() const { return __x & 0x7f; }
  template <class T, IfInteger<T> = 0>
  HIPIFY_SCALAR explicit operator T() const { return scalar::to_integer<T>(value(__x, F), scalar::Rounding::rz); }
};

template <Form F>
struct Two {
  uint16_t __x;
  Two() = default;
  HIPIFY_SCALAR explicit Two(float2 x) : __x(encoded_pair(x, __HIP_SATFINITE, F)) {}
  HIPIFY_SCALAR explicit Two(double2 x) : __x(encoded_pair(x, __HIP_SATFINITE, F)) {}
  HIPIFY_SCALAR explicit Two(__half2 x) : Two(widened<scalar::Half>(x)) {}
  HIPIFY_SCALAR explicit Two(__hip_bfloat162 x) : Two(widened<scalar::Bfloat16>(x)) {}

  HIPIFY_SCALAR explicit operator __half2() const { return halves<__half2>(__x, F); }
  HIPIFY_SCALAR explicit operator float2() const { return make_float2(value(__x, F), value(__x >> 8, F)); }
};

template <Form F>
struct Four {
  uint32_t __x;
  Four() = default;
  HIPIFY_SCALAR explicit Four(float4 x) : __x(joined(make_float2(x.x, x.y), make_float2(x.z, x.w))) {}
  HIPIFY_SCALAR explicit Four(double4 x) : __x(joined(make_double2(x.x, x.y), make_double2(x.z, x.w))) {}
  HIPIFY_SCALAR explicit Four(__half2 low, __half2 high) : __x(joined(low, high)) {}
  HIPIFY_SCALAR explicit Four(__hip_bfloat162 low, __hip_bfloat162 high) : __x(joined(low, high)) {}

  HIPIFY_SCALAR explicit operator float4() const {
    return make_float4(value(__x, F), value(__x >> 8, F), value(__x >> 16, F), value(__x >> 24, F));
  }

 private:
  template <class Pair>
  static HIPIFY_SCALAR uint32_t joined(Pair low, Pair high) { return scalar::pair_of(Two<F>(low).__x, Two<F>(high).__x); }
};

}  // namespace fp8

#define HIPIFY_TO_FP8(one, pair, One, Pair, OneValue, PairValue)                                  \
  HIPIFY_SCALAR uint8_t cvt_##one##_to_fp8(One x, fp8::Overflow overflow, fp8::Form form) {       \
    return fp8::encoded(OneValue, overflow, form);                                                \
  }                                                                                               \
  HIPIFY_SCALAR uint16_t cvt_##pair##_to_fp8x2(Pair x, fp8::Overflow overflow, fp8::Form form) { \
    return fp8::encoded_pair(PairValue, overflow, form);                                          \
  }

HIPIFY_TO_FP8(float, float2, float, float2, x, x)
HIPIFY_TO_FP8(double, double2, double, double2, x, x)
HIPIFY_TO_FP8(halfraw, halfraw2, __half_raw, __half2_raw, scalar::Half::value(x.x), fp8::widened<scalar::Half>(x))
HIPIFY_TO_FP8(bfloat16raw, bfloat16raw2, __hip_bfloat16_raw, __hip_bfloat162_raw, scalar::Bfloat16::value(x.x),
              fp8::widened<scalar::Bfloat16>(x))

HIPIFY_SCALAR __half_raw cvt_fp8_to_halfraw(uint8_t x, fp8::Form form) { return fp8::halves<__half_raw>(x, form); }

HIPIFY_SCALAR __half2_raw cvt_fp8x2_to_halfraw2(uint16_t x, fp8::Form form) {
  return fp8::halves<__half2_raw>(x, form);
}

}  // namespace hipify

// Classes outside any namespace, since projects declare them ahead.
#define HIPIFY_FP8_TYPE(name, Lanes, form) \
  struct name : hipify::fp8::Lanes<form> { using Lanes::Lanes; };
HIPIFY_FP8_TYPE(hipify_fp8_e4m3, One, __HIP_E4M3)
HIPIFY_FP8_TYPE(hipify_fp8_e5m2, One, __HIP_E5M2)
HIPIFY_FP8_TYPE(hipify_fp8x2_e4m3, Two, __HIP_E4M3)
HIPIFY_FP8_TYPE(hipify_fp8x2_e5m2, Two, __HIP_E5M2)
HIPIFY_FP8_TYPE(hipify_fp8x4_e4m3, Four, __HIP_E4M3)
HIPIFY_FP8_TYPE(hipify_fp8x4_e5m2, Four, __HIP_E5M2)

#endif
#endif
