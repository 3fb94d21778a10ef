// Conversions with a rounding mode. HIP's are undefined out of range, where CUDA's saturate.
#ifndef HIPIFY_CONVERSION_H
#define HIPIFY_CONVERSION_H

#include "scalar.h"

// The operand of a cast from floating point to 8 or 16 bits. NVIDIA's GPUs clamp it to 32 bits, and the rest wraps.
// These are macros since a C file, or one that is built without ROCm, may share the code.
#ifdef __HIP_DEVICE_COMPILE__
#define HIPIFY_THROUGH_INT(...) static_cast<int>(__VA_ARGS__)
#define HIPIFY_THROUGH_UINT(...) static_cast<unsigned>(__VA_ARGS__)
#else
#define HIPIFY_THROUGH_INT(...) (__VA_ARGS__)
#define HIPIFY_THROUGH_UINT(...) (__VA_ARGS__)
#endif

#ifdef HIPIFY_HAS_SCALAR
namespace hipify {
namespace scalar {

// To nearest even, towards zero, downwards, upwards.
enum class Rounding { rn, rz, rd, ru };

#define HIPIFY_EACH_DIRECTION(define, ...) define(rz, __VA_ARGS__) define(rd, __VA_ARGS__) define(ru, __VA_ARGS__)
#define HIPIFY_EACH_ROUNDING(define, ...) define(rn, __VA_ARGS__) HIPIFY_EACH_DIRECTION(define, __VA_ARGS__)

HIPIFY_SCALAR float whole(float x, Rounding mode) {
  if (mode == Rounding::rn) return __builtin_rintf(x);
  if (mode == Rounding::rz) return __builtin_truncf(x);
  return mode == Rounding::rd ? __builtin_floorf(x) : __builtin_ceilf(x);
}

HIPIFY_SCALAR double whole(double x, Rounding mode) {
  if (mode == Rounding::rn) return __builtin_rint(x);
  if (mode == Rounding::rz) return __builtin_trunc(x);
  return mode == Rounding::rd ? __builtin_floor(x) : __builtin_ceil(x);
}

template <class Integer, class Float>
HIPIFY_SCALAR Integer to_integer(Float x, Rounding mode) {
  constexpr Integer low = (std::numeric_limits<Integer>::min)(), high = (std::numeric_limits<Integer>::max)();
  // NVIDIA's GPUs turn NaN into the top bit alone when either side has 64 bits.
  if (x != x) return sizeof(Integer) == 8 || sizeof(Float) == 8 ? Integer(1ull << (8 * sizeof(Integer) - 1)) : 0;
  x = whole(x, mode);
  return x <= Float(low) ? low : x >= Float(high) ? high : Integer(x);
}

// A binary floating-point format. `Digits` counts the implicit bit.
template <int Digits, int ExponentBits>
struct Format {
  typedef Unsigned<(Digits + ExponentBits) / 8> Bits;
  static constexpr Bits sign = Bits(1) << (Digits + ExponentBits - 1);
  static constexpr Bits infinity = sign - (Bits(1) << (Digits - 1));
  static constexpr Bits not_a_number = sign - 1;
  static constexpr int least_exponent = 2 - (1 << (ExponentBits - 1));

  // Rounds `significand` times two to the `exponent`.
  static HIPIFY_SCALAR Bits rounded(bool negative, uint64_t significand, int exponent, Rounding mode) {
    const Bits sign_bit = negative ? Bits(sign) : Bits(0);
    if (significand == 0) return sign_bit;
    const int zeros = __builtin_clzll(significand);
    significand <<= zeros;
    const int above_least = exponent + 63 - zeros - least_exponent;
    const int dropped = 64 - Digits + greater(-above_least, 0);
    const uint64_t kept = dropped < 64 ? significand >> dropped : 0;
    const uint64_t rest = dropped <= 64 ? significand << (64 - dropped) : 1;
    const bool outwards = mode == (negative ? Rounding::rd : Rounding::ru);
    const bool up = mode == Rounding::rn ? (rest | (kept & 1)) > 1ull << 63 : outwards && rest;
    const uint64_t magnitude = (uint64_t(greater(above_least, 0)) << (Digits - 1)) + kept + up;
    const uint64_t largest = mode == Rounding::rn || outwards ? infinity : infinity - 1;
    return Bits(sign_bit | lesser(magnitude, largest));
  }

  static HIPIFY_SCALAR Bits from(double x, Rounding mode) {
    const uint64_t bits = bits_of(x), fraction = bits << 12 >> 12;
    const int exponent = int(bits >> 52 & 0x7ff);
    const bool negative = bits >> 63;
    if (exponent == 0x7ff) return Bits(fraction ? not_a_number : negative ? sign | infinity : infinity);
    return rounded(negative, fraction | uint64_t(exponent != 0) << 52, greater(exponent, 1) - 1075, mode);
  }

  template <class Integer, class = typename std::enable_if<std::is_integral<Integer>::value>::type>
  static HIPIFY_SCALAR Bits from(Integer x, Rounding mode) {
    return rounded(!(x > 0) && x != 0, x > 0 ? uint64_t(x) : 0 - uint64_t(x), 0, mode);
  }
};

template <class Float>
HIPIFY_SCALAR Float within_unit(Float x) {
  return x > 0 ? lesser(x, Float(1)) : Float(0);
}

}  // namespace scalar

#define HIPIFY_TO_INTEGER(mode, name, Integer, Float) \
  HIPIFY_SCALAR Integer name##_##mode(Float x) { return scalar::to_integer<Integer>(x, scalar::Rounding::mode); }

HIPIFY_EACH_ROUNDING(HIPIFY_TO_INTEGER, float2int, int, float)
HIPIFY_EACH_ROUNDING(HIPIFY_TO_INTEGER, float2uint, unsigned, float)
HIPIFY_EACH_ROUNDING(HIPIFY_TO_INTEGER, float2ll, long long, float)
HIPIFY_EACH_ROUNDING(HIPIFY_TO_INTEGER, float2ull, unsigned long long, float)
HIPIFY_EACH_ROUNDING(HIPIFY_TO_INTEGER, double2int, int, double)
HIPIFY_EACH_ROUNDING(HIPIFY_TO_INTEGER, double2uint, unsigned, double)
HIPIFY_EACH_ROUNDING(HIPIFY_TO_INTEGER, double2ll, long long, double)
HIPIFY_EACH_ROUNDING(HIPIFY_TO_INTEGER, double2ull, unsigned long long, double)

// HIP's lets NaN through.
HIPIFY_SCALAR float saturatef(float x) { return scalar::within_unit(x); }

}  // namespace hipify
#endif
#endif
